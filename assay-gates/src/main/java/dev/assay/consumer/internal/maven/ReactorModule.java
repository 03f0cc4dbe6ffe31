package dev.assay.consumer.internal.maven;

import dev.assay.consumer.internal.published.Coordinates;
import dev.assay.consumer.internal.published.PublishedModule;
import dev.assay.experiment.Inconclusive;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;

/**
 * One module of the build, as its effective pom describes it.
 *
 * @param isDeployed whether {@code mvn deploy} would upload it
 * @param alsoInstalled the other artifacts that its build installs, through {@code install-file}
 */
record ReactorModule(
        Coordinates id,
        String packaging,
        boolean isDeployed,
        boolean hasOptionalDependencies,
        List<Path> outputFolders,
        List<Coordinates> alsoInstalled) {
    /** Reads what {@code help:effective-pom} wrote. */
    static List<ReactorModule> readAll(Path effectivePom) throws IOException {
        try {
            DocumentBuilderFactory parsers = DocumentBuilderFactory.newDefaultInstance();
            parsers.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            Element root =
                    parsers.newDocumentBuilder().parse(effectivePom.toFile()).getDocumentElement();
            Stream<Element> projects = root.getTagName().equals("projects") ? below(root, "project") : Stream.of(root);
            return projects.map(ReactorModule::of).toList();
        } catch (ParserConfigurationException | SAXException e) {
            throw new IOException("Maven's effective pom cannot be read", e);
        }
    }

    String name() {
        return id.artifact();
    }

    PublishedModule published() {
        return new PublishedModule(id, hasOptionalDependencies);
    }

    /** The folders of a repository that its build writes to. */
    Stream<Path> installedFolders() {
        return Stream.concat(
                Stream.of(id.groupFolder().resolve(name())),
                alsoInstalled.stream().map(Coordinates::folder));
    }

    /** Refuses a module whose build would write to the user's own files, by an absolute path or by its coordinates. */
    void requireBuiltIn(Path scratch) {
        for (Path folder : outputFolders) {
            if (!folder.normalize().startsWith(scratch)) {
                throw new Inconclusive(
                        name() + " would be built in " + folder + ", outside the copy of the project",
                        "Name its pom and its build folder by relative paths.");
            }
        }
        if (id.folder().isAbsolute()
                || !id.folder().equals(id.folder().normalize())
                || id.folder().startsWith("..")) {
            throw new Inconclusive(
                    id.folder() + " is no folder of a repository", "Correct the coordinates of " + name() + ".");
        }
    }

    private static ReactorModule of(Element project) {
        Stream<Element> configured =
                configurationsOf(project, "maven-deploy-plugin").flatMap(each -> below(each, "skip"));
        String skip = Stream.concat(configured, below(project, "properties/maven.deploy.skip"))
                .map(element -> element.getTextContent().strip())
                .findFirst()
                .orElse("");
        return new ReactorModule(
                coordinatesIn(project),
                text(project, "packaging", "jar"),
                !Boolean.parseBoolean(skip) && !skip.equals("releases"),
                below(project, "dependencies/dependency")
                        .anyMatch(each -> text(each, "optional", "").equals("true")),
                Stream.of("directory", "outputDirectory", "testOutputDirectory")
                        .flatMap(name -> below(project, "build/" + name))
                        .map(folder -> Path.of(folder.getTextContent().strip()))
                        .toList(),
                configurationsOf(project, "maven-install-plugin")
                        .map(ReactorModule::coordinatesIn)
                        .filter(named -> !named.version().isEmpty())
                        .toList());
    }

    private static Stream<Element> configurationsOf(Element project, String artifactId) {
        return below(project, "build/plugins/plugin")
                .filter(plugin -> text(plugin, "artifactId", "").equals(artifactId))
                .flatMap(plugin -> Stream.concat(
                        below(plugin, "executions/execution/configuration"), below(plugin, "configuration")));
    }

    private static Coordinates coordinatesIn(Element parent) {
        return new Coordinates(
                text(parent, "groupId", ""), text(parent, "artifactId", ""), text(parent, "version", ""));
    }

    private static String text(Element parent, String name, String fallback) {
        return below(parent, name)
                .map(child -> child.getTextContent().strip())
                .findFirst()
                .orElse(fallback);
    }

    private static Stream<Element> below(Element parent, String path) {
        Stream<Element> found = Stream.of(parent);
        for (String name : path.split("/")) {
            found = found.flatMap(
                            element -> Stream.iterate(element.getFirstChild(), Objects::nonNull, Node::getNextSibling))
                    .filter(child ->
                            child instanceof Element && child.getNodeName().equals(name))
                    .map(Element.class::cast);
        }
        return found;
    }
}
