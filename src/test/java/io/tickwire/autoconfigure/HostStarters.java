package io.tickwire.autoconfigure;

import java.util.regex.Pattern;
import org.springframework.boot.autoconfigure.AutoConfigurationImportFilter;
import org.springframework.boot.autoconfigure.AutoConfigurationMetadata;
import org.springframework.context.EnvironmentAware;
import org.springframework.core.env.Environment;

/** Without this, the starters that the host tests need would give every other test a login page and a database. */
public final class HostStarters implements AutoConfigurationImportFilter, EnvironmentAware {
    static final String ON = "test.host-starters=true";

    private static final Pattern THEIRS =
            Pattern.compile("org\\.springframework\\.boot\\.(security|jdbc|transaction|persistence)\\..*");

    private boolean wanted;

    @Override
    public void setEnvironment(Environment environment) {
        wanted = environment.getProperty("test.host-starters", Boolean.class, false);
    }

    @Override
    public boolean[] match(String[] candidates, AutoConfigurationMetadata metadata) {
        boolean[] kept = new boolean[candidates.length];
        for (int i = 0; i < kept.length; i++) {
            kept[i] = wanted
                    || candidates[i] == null
                    || !THEIRS.matcher(candidates[i]).matches();
        }
        return kept;
    }
}
