package acceptance.core;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.InProject;
import acceptance.doors.Project;
import acceptance.doors.Run;
import dev.assay.internal.files.TreeCopy;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GettingStartedTest extends InProject {
    private static final String SWAGGER = """
        swagger: "2.0"
        host: localhost:3000
        basePath: /v1
        securityDefinitions: {password: {type: basic}}
        paths:
          /health: {get: {responses: {200: {schema: {type: boolean}}}}}
          /me: {get: {security: [{password: []}]}}
          /items: {post: {}}
          /items/{id}: {get: {parameters: [{name: id, in: path, type: integer}]}}
        """;

    @Test
    void initWritesAFileThatRunsAndNeverOverwritesOne() {
        project.write("t/my test.t", "#!/bin/sh\necho 1..1; echo ok 1 - sorts\n");
        project.write("api/shop.yaml", "openapi: 3.1.0\npaths: {/a: {get: {responses: {'200': {description: ok}}}}}\n");
        project.write("node_modules/other/skip.t", "");
        assertThat(project.exactly("init").exit()).isZero();
        Run run = project.assay("run");
        assertThat(run.passed().name()).isEqualTo("my-test.tap");
        assertThat(run.report().notRun()).containsExactly("shop.contract");
        assertThat(project.exactly("init").refused()).contains("exists already");
    }

    @Test
    void initFindsAMavenProjectAndItsJazzerTargets() {
        project.write("pom.xml", "<project/>");
        project.write(
                "src/test/java/a/Target.java",
                "package a;\nclass Target { public static void fuzzerTestOneInput(byte[] data) {} }");
        project.exactly("init");
        assertThat(project.exactly("list").output()).contains("package.usable", "Target.fuzz");
        assertThat(project.path("assay.yaml")).content().contains("class: a.Target", "\"pom.xml\"");
    }

    @ParameterizedTest
    @CsvSource({"pytest, pytest, tests.pytest", "bats, bats, test.bats"})
    @Tag("slow")
    void initFindsATestSuiteThatThenPasses(String runner, String program, String name) throws IOException {
        Project.needs(program);
        TreeCopy.copy(
                Project.CHECKOUT.resolve("assay-acceptance/src/test/runners").resolve(runner),
                project.path("."),
                path -> false);
        project.write("venv/pyvenv.cfg", "");
        project.write("venv/lib/other.bats", "");
        assertThat(project.exactly("init").output()).contains("with " + name + ".", "Next: assay run");
        assertThat(project.assay("run").passed().summary()).startsWith("2 tests");
    }

    @ParameterizedTest
    @CsvSource({"node --test, cart failed", "node cart.test.js, npm test failed"})
    @Tag("slow")
    void initRunsTheTestScriptOfAPackage(String script, String message) {
        Project.needs("npm");
        project.write("web app/package.json", "\uFEFF{\r\n\t\"scripts\": {\"test\": \"" + script + "\"}\r\n}");
        project.write("web app/cart.test.js", "require('node:test')('cart', () => { throw new Error('empty'); });");
        project.exactly("init");
        assertThat(project.assay("run").failed().findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.message()).startsWith(message));
    }

    @Test
    @Tag("slow")
    void initStartsTheServerOfASwaggerModelAndOnlyReadsWhatIsOpen() {
        Project.needs("node");
        project.write("docs/swagger.yaml", SWAGGER);
        project.write("server.js", """
            require('node:http').createServer((request, response) => {
              response.writeHead(request.url === '/v1/health' ? 200 : 500, {'Content-Type': 'application/json'});
              response.end('true');
            }).listen(process.env.PORT, '127.0.0.1');
            """);
        project.exactly("init");
        assertThat(project.assay("run").passed().summary()).contains("1 operation");
    }

    @Test
    void initSaysWhatMustComeFirstWhereNothingCanRunYet() {
        project.write("swagger.yaml", SWAGGER);
        assertThat(project.exactly("init").output()).contains("Next: start the server at http://localhost:3000");
        assertThat(project.path("assay.yaml"))
                .content()
                .contains("GET /health")
                .doesNotContain("opt-in", "/items", "/me");
    }

    @Test
    void initKeepsAModelThatOnlyWritesOptIn() {
        project.write("api.json", "{\"paths\": {\"/a\": {\"delete\": {}}}, \"swagger\": \"2.0\"}");
        assertThat(project.exactly("init").output()).contains("thrown away", "assay run --only api.contract");
        assertThat(project.path("assay.yaml")).content().contains("opt-in: true");
    }

    @Test
    void initWritesNothingWhereItFindsNothing() {
        project.write("package.json", "{\"scripts\": {\"test\": \"echo \\\"Error: no test specified\\\" && exit 1\"}}");
        assertThat(project.exactly("init").exit()).isEqualTo(3);
        assertThat(project.path("assay.yaml")).doesNotExist();
    }

    @Test
    void theSchemaAndTheCompletionKnowEachGatesKeys() {
        assertThat(project.exactly("schema").output()).contains("\"max-slowdown\": {", "\"#/definitions/soak\"");
        assertThat(project.exactly("completion").output()).contains("--max-slowdown", "evidence");
    }
}
