package dev.assay.consumer.internal.published;

import java.nio.file.Path;

/** Names a Maven artifact. */
public record Coordinates(String group, String artifact, String version) {
    public static Coordinates parse(String written) {
        String[] parts = written.split(":");
        return new Coordinates(parts[0], parts[1], parts[2]);
    }

    /** Its folder in a repository. */
    public Path folder() {
        return groupFolder().resolve(artifact).resolve(version);
    }

    public Path groupFolder() {
        return Path.of(group.replace('.', '/'));
    }

    public Path file(String extension) {
        return folder().resolve(artifact + "-" + version + "." + extension);
    }

    public String asDependency(String type) {
        return "<dependency><groupId>" + escaped(group) + "</groupId><artifactId>" + escaped(artifact)
                + "</artifactId><version>" + escaped(version) + "</version><type>" + type + "</type></dependency>";
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
