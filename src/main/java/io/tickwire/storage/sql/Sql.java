package io.tickwire.storage.sql;

import io.tickwire.Internal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs statements on one connection. An empty {@link Optional} as a parameter is NULL. */
@Internal
public record Sql(Connection connection) {
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    private static final Pattern UNSTORABLE = Pattern.compile("[\\x00\\p{Cs}]");

    /** PostgreSQL refuses text with a NUL in it, which would turn a client's odd invite code into an outage. Half a surrogate pair would pass for a question mark. */
    static String storable(String text) {
        return UNSTORABLE.matcher(text).replaceAll("\uFFFD");
    }

    public void execute(String statement, Object... parameters) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, parameters);
            prepared.execute();
        }
    }

    /** Returns whether any row changed. */
    public boolean update(String statement, Object... parameters) throws SQLException {
        return updateCount(statement, parameters) > 0;
    }

    int updateCount(String statement, Object... parameters) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, parameters);
            return prepared.executeUpdate();
        }
    }

    public <T> List<T> list(String query, Row<T> reader, Object... parameters) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(query)) {
            bind(prepared, parameters);
            try (ResultSet rows = prepared.executeQuery()) {
                List<T> all = new ArrayList<>();
                while (rows.next()) {
                    all.add(reader.read(rows));
                }
                return all;
            }
        }
    }

    public <T> Optional<T> first(String query, Row<T> reader, Object... parameters) throws SQLException {
        return list(query, reader, parameters).stream().findFirst();
    }

    public List<String> strings(String query, Object... parameters) throws SQLException {
        return list(query, row -> row.getString(1), parameters);
    }

    /** For a query that always gives one. */
    long number(String query, Object... parameters) throws SQLException {
        return list(query, row -> row.getLong(1), parameters).get(0);
    }

    public boolean exists(String query, Object... parameters) throws SQLException {
        return first(query, row -> true, parameters).isPresent();
    }

    private static void bind(PreparedStatement prepared, Object[] parameters) throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            Object value = parameters[i] instanceof Optional<?> optional ? optional.orElse(null) : parameters[i];
            prepared.setObject(i + 1, value instanceof String text ? storable(text) : value);
        }
    }
}
