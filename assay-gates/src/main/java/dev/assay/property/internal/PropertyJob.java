package dev.assay.property.internal;

import static java.util.Objects.requireNonNull;

import dev.assay.experiment.Inconclusive;
import dev.assay.internal.mutation.ClassFiles;
import dev.assay.internal.mutation.Laboratory;
import dev.assay.internal.mutation.ThrowawayLoader;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.worker.Assignment;
import dev.assay.internal.worker.Job;
import java.util.concurrent.atomic.AtomicReference;

/** A worker that serves one property after another, each time in a new class loader. */
public final class PropertyJob implements Job {
    private interface Work {
        Record with(Settings lambdas) throws Exception;
    }

    @Override
    public void run(Assignment assignment) throws Exception {
        Laboratory laboratory = null;
        while (true) {
            Messages.Request request = assignment.receive(Messages.Request.class);
            if (laboratory == null) {
                laboratory = new Laboratory(
                        new ClassFiles(request.address().subject().classPath()));
            }
            Record answer;
            try {
                answer = answer(request, laboratory, assignment);
            } catch (Inconclusive e) {
                answer = e.doubt();
            }
            // A case may have left the flag set, which would end the wait for the next request.
            boolean unused = Thread.interrupted();
            assignment.send(answer);
        }
    }

    private static Record answer(Messages.Request request, Laboratory laboratory, Assignment assignment)
            throws Exception {
        Messages.Address address = request.address();
        if (request instanceof Messages.Survey survey) {
            ThrowawayLoader loader = laboratory.probing(survey.scope());
            return at(
                    address,
                    loader,
                    assignment,
                    lambdas -> new Assessment(lambdas, survey.plan(), loader).survey(survey.patience()));
        }
        if (request instanceof Messages.Plant plant) {
            ThrowawayLoader loader = laboratory.planting(plant.scope(), plant.mutant(), plant.maxTurns());
            return at(
                    address,
                    loader,
                    assignment,
                    lambdas -> new Assessment(lambdas, plant.plan(), loader).against(plant.attempts()));
        }
        return at(
                address,
                laboratory.plain(address.subject()),
                assignment,
                lambdas -> request instanceof Messages.Examine examine
                        ? new Examination(lambdas).run(examine.plan(), false)
                        : Declared.of(lambdas));
    }

    private static Record at(Messages.Address address, ClassLoader loader, Assignment assignment, Work work)
            throws Exception {
        if (address.declaration() != null) {
            return work.with(address.declaration().load(loader));
        }
        AtomicReference<Record> answer = new AtomicReference<>();
        assignment.atCheck(requireNonNull(address.caller()), loader, lambdas -> {
            if (!lambdas.has(PropertyGate.CLAIM)) {
                throw new Inconclusive(
                        "the test made another check when it was run again", "Make its checks in a fixed order.");
            }
            answer.set(work.with(lambdas));
        });
        return requireNonNull(answer.get());
    }
}
