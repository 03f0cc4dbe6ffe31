package dev.assay.consumer.internal.maven;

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
 */
record ReactorModule(Coordinates id, String packaging, boolean isDeployed, boolean hasOptionalDependencies) {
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

    private static ReactorModule of(Element project) {
        Stream<Element> configured = below(project, "build/plugins/plugin")
                .filter(plugin -> text(plugin, "artifactId", "").equals("maven-deploy-plugin"))
                .flatMap(plugin -> Stream.concat(
                        below(plugin, "executions/execution/configuration/skip"), below(plugin, "configuration/skip")));
        String skip = Stream.concat(configured, below(project, "properties/maven.deploy.skip"))
                .map(element -> element.getTextContent().strip())
                .findFirst()
                .orElse("");
        return new ReactorModule(
                new Coordinates(
                        text(project, "groupId", ""), text(project, "artifactId", ""), text(project, "version", "")),
                text(project, "packaging", "jar"),
                !Boolean.parseBoolean(skip) && !skip.equals("releases"),
                below(project, "dependencies/dependency")
                        .anyMatch(each -> text(each, "optional", "").equals("true")));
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
