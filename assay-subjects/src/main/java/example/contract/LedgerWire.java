package example.contract;

import example.contract.Ledger.Entry;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A client and a server for {@link Ledger}, with one connection for each call. */
public record LedgerWire(Defect defect) {
    public enum Defect {
        NONE,
        DROPS_NANOS,
        DROPS_THE_SIGN_OF_ZERO,
        DROPS_THE_SHORTFALL
    }

    private interface Writing {
        void to(DataOutput out) throws IOException;
    }

    public Ledger client(int port) {
        return new Ledger() {
            @Override
            public long post(String account, Entry entry) throws Overdrawn {
                try {
                    DataInput in = call(port, "post", account, out -> write(entry, out));
                    if (in.readBoolean()) {
                        return in.readLong();
                    }
                    throw new Overdrawn(in.readUTF(), in.readLong());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }

            @Override
            public List<Entry> history(String account) {
                try {
                    DataInput in = call(port, "history", account, out -> {});
                    List<Entry> entries = new ArrayList<>();
                    while (in.readBoolean()) {
                        entries.add(read(in));
                    }
                    return entries;
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }

            @Override
            public double rate() {
                try {
                    return call(port, "rate", "", out -> {}).readDouble();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }

    public AutoCloseable serve(Ledger ledger, int port) throws IOException {
        ServerSocket server = new ServerSocket(port, 8, InetAddress.getLoopbackAddress());
        Thread thread = new Thread(() -> {
            while (!server.isClosed()) {
                try (Socket socket = server.accept();
                        DataOutputStream out =
                                new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()))) {
                    answer(ledger, new DataInputStream(socket.getInputStream()), out);
                } catch (IOException | RuntimeException e) {
                    // The client sees its connection close.
                }
            }
        });
        thread.setDaemon(true);
        thread.start();
        return server;
    }

    private void answer(Ledger ledger, DataInput in, DataOutput out) throws IOException {
        String method = in.readUTF();
        String account = in.readUTF();
        if (method.equals("rate")) {
            out.writeDouble(defect == Defect.DROPS_THE_SIGN_OF_ZERO ? ledger.rate() + 0.0 : ledger.rate());
        } else if (method.equals("history")) {
            for (Entry entry : ledger.history(account)) {
                out.writeBoolean(true);
                write(entry, out);
            }
            out.writeBoolean(false);
        } else {
            try {
                long balance = ledger.post(account, read(in));
                out.writeBoolean(true);
                out.writeLong(balance);
            } catch (Ledger.Overdrawn e) {
                out.writeBoolean(false);
                out.writeUTF(String.valueOf(e.getMessage()));
                out.writeLong(defect == Defect.DROPS_THE_SHORTFALL ? 0 : e.shortfall());
            }
        }
    }

    private static DataInput call(int port, String method, String account, Writing rest) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
            out.writeUTF(method);
            out.writeUTF(account);
            rest.to(out);
            out.flush();
            socket.shutdownOutput();
            return new DataInputStream(
                    new ByteArrayInputStream(socket.getInputStream().readAllBytes()));
        }
    }

    private void write(Entry entry, DataOutput out) throws IOException {
        out.writeBoolean(entry.party() instanceof Ledger.Person);
        if (entry.party() instanceof Ledger.Person person) {
            out.writeUTF(person.name());
        } else {
            out.writeInt(((Ledger.Firm) entry.party()).number());
        }
        out.writeLong(entry.cents());
        Instant at = entry.at();
        out.writeLong(at.getEpochSecond());
        out.writeInt(defect == Defect.DROPS_NANOS ? 0 : at.getNano());
        out.writeBoolean(entry.memo() != null);
        if (entry.memo() != null) {
            out.writeUTF(entry.memo());
        }
    }

    private static Entry read(DataInput in) throws IOException {
        Ledger.Party party = in.readBoolean() ? new Ledger.Person(in.readUTF()) : new Ledger.Firm(in.readInt());
        return new Entry(
                party,
                in.readLong(),
                Instant.ofEpochSecond(in.readLong(), in.readInt()),
                in.readBoolean() ? in.readUTF() : null);
    }
}
