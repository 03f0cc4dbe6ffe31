package dev.assay.contract.internal;

import dev.assay.contract.internal.model.ApiModel;
import dev.assay.contract.internal.pair.PairExperiment;
import dev.assay.contract.internal.pair.PairKeys;
import dev.assay.contract.internal.pair.ServerHosts;
import dev.assay.contract.internal.server.ServerExperiment;
import dev.assay.contract.internal.spec.ContractKeys;
import dev.assay.contract.internal.spec.ModelLocation;
import dev.assay.experiment.Experiment;
import dev.assay.internal.agent.SubjectJvm;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.gate.Gate;
import dev.assay.internal.hosts.AllowedHosts;
import dev.assay.internal.http.HttpSession;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.keys.LoginKeys;
import dev.assay.internal.keys.Profile;
import dev.assay.internal.keys.ServiceKeys;
import dev.assay.internal.request.RequestContext;
import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The contract gate. A check with a client or a driver scripts each call, and any other tests a running server. */
public final class ContractGate implements Gate {
    @Override
    public Description describe() {
        return new Description(
                "contract",
                "Do the client, the server and the model agree?",
                "--spec openapi.yaml --url http://127.0.0.1:8080",
                ContractKeys.ALL);
    }

    @Override
    public void validate(Settings settings, AllowedHosts hosts) {
        Optional<ServerHosts<?>> hosting = settings.find(PairKeys.HOSTING);
        hosting.ifPresent(pair -> validate(pair, settings));
        settings.refuse(
                isScripted(settings)
                        ? List.of(
                                ContractKeys.URL,
                                LoginKeys.LOGIN,
                                ContractKeys.OTHER_LOGIN,
                                ContractKeys.PRIVATE,
                                ContractKeys.CONNECTIONS)
                        : List.of(),
                "is for a running server, and does not go with a driver");
        boolean hasOther = settings.find(ContractKeys.OTHER_LOGIN)
                .filter(login -> !login.keys().isEmpty())
                .isPresent();
        if (hasOther == settings.list(ContractKeys.PRIVATE).isEmpty()) {
            throw hasOther
                    ? settings.error(
                            ContractKeys.OTHER_LOGIN, "needs 'private', the paths that this user must be kept out of")
                    : settings.error(ContractKeys.PRIVATE, "needs 'other-login', a second user to try these paths");
        }
        if (!isScripted(settings) && !settings.get(ContractKeys.SPEC).isRemote()) {
            settings.get(ContractKeys.URL);
        }
        if (!isScripted(settings)) {
            SubjectJvm.validate(settings);
        }
        boolean hasAgent = settings.find(CommonKeys.SERVICE)
                .filter(service -> service.settings().has(ServiceKeys.SUBJECT))
                .isPresent();
        for (Key<?> key : List.of(ContractKeys.MIN_COVERAGE, ContractKeys.DURATION)) {
            if (settings.has(key) && (!hasAgent || isScripted(settings))) {
                throw settings.error(key, "'" + key + "' needs a running 'service' that names its 'subject'");
            }
        }
        hosts.validate(settings, ContractKeys.URL, HttpSession.SCHEMES);
        settings.find(ContractKeys.URL)
                .ifPresent(url -> RequestContext.validate(
                        settings, url, hosts, List.of(LoginKeys.LOGIN, ContractKeys.OTHER_LOGIN)));
        settings.find(ContractKeys.SPEC)
                .flatMap(spec -> spec.preview(settings, hosts))
                .ifPresent(model -> ServerExperiment.validate(model, settings));
    }

    @Override
    public Duration defaultTimeout(Settings settings, Profile profile) {
        return Gate.super
                .defaultTimeout(settings, profile)
                .plus(settings.find(ContractKeys.DURATION).orElse(Duration.ZERO));
    }

    /** A pair's mutant needs a worker, which starts the client and the server again before the search begins. */
    @Override
    public Duration controlTime(Settings settings, Duration realRun) {
        return Gate.super.controlTime(settings, realRun).plusSeconds(settings.has(PairKeys.HOSTING) ? 40 : 0);
    }

    @Override
    public Experiment<?> experiment(CheckContext context) throws IOException {
        Optional<ApiModel> model = context.settings()
                .find(ContractKeys.SPEC)
                .map(spec -> ModelLocation.read(
                        spec.address(context),
                        context.settings(),
                        context.options().hosts()));
        return isScripted(context.settings())
                ? new PairExperiment(context, model)
                : new ServerExperiment(context, model.orElseThrow());
    }

    private static boolean isScripted(Settings settings) {
        return settings.has(PairKeys.CLIENT)
                || settings.has(ContractKeys.CLIENT_DRIVER)
                || settings.has(ContractKeys.SERVER_DRIVER);
    }

    private static void validate(ServerHosts<?> pair, Settings settings) {
        if (!pair.api().isInterface()) {
            throw settings.error(
                    pair.api().getName() + " is not an interface. With openapi-generator, set interfaceOnly.");
        }
        if (!settings.has(PairKeys.CLIENT) || (pair.overSocket() == null && pair.inMemory() == null)) {
            throw settings.error("a pair needs client(...), and overSocket(...) or inMemory(...) or both");
        }
    }
}
