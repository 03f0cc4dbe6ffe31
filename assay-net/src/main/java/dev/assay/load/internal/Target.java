package dev.assay.load.internal;

import dev.assay.internal.gate.Context;
import dev.assay.internal.process.Environment;
import dev.assay.internal.service.RunningService;
import dev.assay.internal.settings.Template;
import dev.assay.load.internal.drive.Generator;
import dev.assay.load.internal.drive.Rig;
import dev.assay.load.internal.drive.Traffic;
import dev.assay.load.internal.script.Endpoint;
import dev.assay.load.internal.script.RequestKeys;
import dev.assay.load.internal.script.Secrets;
import dev.assay.load.internal.script.Sources;
import java.io.IOException;
import java.net.SocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A service to put under load, with its requests ready to send. */
record Target(Traffic traffic, SocketAddress address) {
    /** The check's own. */
    static Target of(Context context) {
        return at(context, context.settings().get(RequestKeys.URL), context.environment(), context.service());
    }

    static Target of(Context context, Rival rival) throws IOException, InterruptedException {
        if (rival instanceof Rival.Running running) {
            return at(context, running.url(), context.environment(), context.service());
        }
        RunningService service = context.startService(((Rival.Started) rival).service());
        Map<String, String> variables = new HashMap<>(context.environment());
        variables.putAll(service.variables());
        return at(context, context.settings().get(RequestKeys.URL), variables, Optional.of(service));
    }

    Generator open(Rig rig) throws InterruptedException {
        return Generator.open(traffic, address, rig);
    }

    private static Target at(
            Context context, Template url, Map<String, String> variables, Optional<RunningService> service) {
        Environment environment = new Environment(variables);
        Sources sources = new Sources(context.directory(), environment::expand);
        service.ifPresent(running -> running.process().conceal(Secrets.in(context.settings(), sources)));
        Endpoint endpoint = Endpoint.of(environment.expand(url), context.hosts());
        return new Target(Traffic.of(context.settings(), endpoint, sources, context.seed()), endpoint.resolve());
    }
}
