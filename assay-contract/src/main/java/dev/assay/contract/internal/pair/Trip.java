package dev.assay.contract.internal.pair;

import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.sides.Answer;

/**
 * One case: a call, and the answer that is scripted for it.
 *
 * @param label such as "the maximal row"
 */
record Trip(Operation operation, String label, Message input, Answer answer) {}
