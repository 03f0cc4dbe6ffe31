package dev.assay.load.internal;

import dev.assay.experiment.Experiment;
import dev.assay.internal.agent.SubjectJvm;
import dev.assay.internal.gate.CheckContext;
import dev.assay.internal.gate.Gate;
import dev.assay.internal.gate.Spreading;
import dev.assay.internal.hosts.AllowedHosts;
import dev.assay.internal.keys.LoginKeys;
import dev.assay.internal.keys.Profile;
import dev.assay.internal.keys.RequestKeys;
import dev.assay.internal.settings.Settings;
import dev.assay.load.internal.judge.LoadBudgetKeys;
import dev.assay.load.internal.request.LoadRequestKeys;
import dev.assay.load.internal.shape.LoadShapeKeys;
import dev.assay.net.internal.FramingKeys;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The keys of the load gate. */
public final class LoadGate implements Gate {
    @Override
    public Description describe() {
        return new Description(
                "load",
                "Does a service keep its budgets for latency, throughput, errors, CPU and memory under load?",
                "--url http://127.0.0.1:8080/items --rate 500 --p99 20ms",
                List.of(
                        LoadRequestKeys.URL,
                        RequestKeys.METHOD,
                        RequestKeys.HEADERS,
                        RequestKeys.BODY,
                        RequestKeys.BODY_FILE,
                        RequestKeys.EXPECT_STATUS,
                        RequestKeys.EXPECT_BODY,
                        LoadRequestKeys.REQUESTS,
                        RequestKeys.JOURNEY,
                        LoginKeys.LOGIN,
                        RequestKeys.CSV,
                        LoadRequestKeys.HTTP2,
                        LoadShapeKeys.STREAMS,
                        RequestKeys.CA,
                        FramingKeys.FRAMING,
                        LoadRequestKeys.GREETING,
                        LoadShapeKeys.RATE,
                        LoadShapeKeys.RAMP,
                        LoadShapeKeys.CONNECTIONS,
                        LoadShapeKeys.SWEEP,
                        LoadShapeKeys.SEARCH,
                        LoadShapeKeys.DURATION,
                        LoadShapeKeys.WARM_UP,
                        LoadShapeKeys.REQUEST_TIMEOUT,
                        LoadShapeKeys.THREADS,
                        Spreading.SPREAD,
                        RequestKeys.P50,
                        RequestKeys.P95,
                        RequestKeys.P99,
                        RequestKeys.MAX,
                        LoadBudgetKeys.MIN_THROUGHPUT,
                        RequestKeys.MAX_ERRORS,
                        LoadBudgetKeys.IDLE_CPU,
                        LoadBudgetKeys.ACTIVE_CPU,
                        LoadBudgetKeys.MAX_MEMORY,
                        LoadShapeKeys.PIDS,
                        LoadShapeKeys.IDLE,
                        LoadBudgetKeys.MUST_CATCH,
                        LoadShapeKeys.BASELINE,
                        LoadBudgetKeys.MAX_SLOWDOWN,
                        LoadBudgetKeys.COMPARE));
    }

    @Override
    public void validate(Settings settings, AllowedHosts hosts) {
        new LoadValidation(settings, hosts).run();
        SubjectJvm.validate(settings);
    }

    @Override
    public boolean measures() {
        return true;
    }

    @Override
    public Duration defaultTimeout(Settings settings, Profile profile) {
        return new LoadPlan(settings).longest().plusMinutes(1);
    }

    @Override
    public Experiment<?> experiment(CheckContext context) throws InterruptedException {
        return new LoadExperiment(context);
    }

    @Override
    public Optional<Spreading> spreading() {
        return Optional.of(new LoadSpreading());
    }
}
