package io.tickwire.transport.servlet;

import io.tickwire.Internal;
import io.tickwire.rest.Proxies;
import jakarta.servlet.ServletException;
import java.io.IOException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;

/** Recovers the peer that Tomcat's RemoteIpValve hides: by default that believes any peer on a private network. */
@Internal
public final class ArrivalValve extends ValveBase {
    public ArrivalValve() {
        super(true);
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        Proxies.noteArrival(request, String.valueOf(request.getPeerAddr()));
        getNext().invoke(request, response);
    }
}
