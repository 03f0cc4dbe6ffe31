package dev.assay.experiment;

import java.util.List;

/**
 * One run of a check. The runner observes and judges, then has the same judge read what each planted fault produced.
 *
 * @param <O> what is seen of the subject
 */
public interface Experiment<O> {
    /**
     * Runs the subject. All effects belong here.
     *
     * @throws Inconclusive if the subject could not be run
     */
    O observe() throws Exception;

    /** A pure function of the observation. It is not told whether a fault was planted. */
    Judgement judge(O observation);

    /** The controls for a run that had no finding. The check passes only if every one of them is caught. */
    List<Control<O>> controls(O observation) throws Exception;
}
