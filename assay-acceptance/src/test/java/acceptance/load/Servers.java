package acceptance.load;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.internal.result.Result;
import java.net.URL;
import java.nio.file.Path;

/** Runs short load checks against real servers. */
final class Servers {
    static final Path SCRIPTS = Project.SUBJECTS.resolve("example/load");
    static final String URL = "http://127.0.0.1:${PORT}";
    static final String NODE = "[node, '" + SCRIPTS.resolve("server.js") + "']";
    /** For the tests of something other than the control. */
    static final String NO_CONTROL = "waive-control: not under test\n";

    private Servers() {}

    static Run node(Project project, String route, String keys) {
        Project.needs("node");
        return check(project, NODE, URL + route, keys);
    }

    static Run nginx(Project project, String listen, String url, String keys) {
        Project.needs("nginx");
        String run = "REQUESTS_A_CONNECTION=10 sh '" + SCRIPTS.resolve("nginx.sh") + "' " + listen;
        return check(project, run, url, keys);
    }

    /** Brief, with just enough warm-up to load the generator, unless the keys say otherwise. */
    static Run check(Project project, String run, String url, String keys) {
        String ready = url.startsWith("unix") ? url : "tcp://127.0.0.1:${PORT}";
        return project.check("gate: load\nservice:\n  run: " + run + "\n  ready: " + ready + "\nurl: '" + url + "'\n"
                + (keys.contains("duration:") ? "" : "duration: 200ms\n")
                + (keys.contains("warm-up:") ? "" : "warm-up: 20ms\n")
                + keys);
    }

    static double measure(Result result, String name) {
        assertThat(result.measures()).containsKey(name);
        return result.measures().get(name).doubleValue();
    }
}
