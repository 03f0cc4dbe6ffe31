package dev.assay.load.internal.drive;

import dev.assay.load.internal.script.Script;
import dev.assay.load.internal.wire.Exchange;
import dev.assay.load.internal.wire.Link;
import org.jspecify.annotations.Nullable;

/** A request, from when it is taken off the schedule until it ends. The object is then used again. */
final class Flight implements Exchange {
    private final Shift shift;
    private final Script script;

    long due;
    long deadline;
    long sent;
    /** How late the generator was running when the request came due. */
    long lag;

    @Nullable
    Link link;

    @Nullable
    Flight earlier;

    @Nullable
    Flight later;

    private int call;
    private int status;
    private int matched;

    Flight(Shift shift, Script script) {
        this.shift = shift;
        this.script = script;
    }

    void prepare(int newCall) {
        call = newCall;
        status = 0;
        matched = 0;
        link = null;
    }

    @Override
    public int call() {
        return call;
    }

    @Override
    public void status(int code) {
        status = code;
    }

    @Override
    public boolean wantsBody() {
        return !script.expectedBody(call).isFound(matched);
    }

    @Override
    public void body(byte[] piece, int from, int to) {
        matched = script.expectedBody(call).advance(matched, piece, from, to);
    }

    @Override
    public void answered() {
        if (!script.accepts(call, status)) {
            shift.end(this, script.expectsStatus(call) ? Ending.WRONG : Ending.ERROR, "status " + status);
        } else if (wantsBody()) {
            shift.end(this, Ending.WRONG, "an answer without the expected text");
        } else {
            shift.end(this, Ending.SUCCESS, "");
        }
    }

    @Override
    public void failed(String cause) {
        shift.end(this, Ending.ERROR, cause);
    }

    @Override
    public void refused() {
        prepare(call);
        shift.resend(this);
    }
}
