package acceptance.project;

import static org.assertj.core.api.Assertions.assertThat;

import acceptance.doors.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportLicenceTest {
    @Test
    void aReportThatIsPassedOnHoldsTheLicenceOfItsChartLibrary(@TempDir Path temp) {
        Path run = new Project(temp).check("gate: harness\nrun: echo ok a").folder();
        assertThat(run.resolve("report.html"))
                .content()
                .containsSubsequence("<script>/*", "Copyright (c)", "Permission is hereby granted", "*/", "var uPlot=");
    }
}
