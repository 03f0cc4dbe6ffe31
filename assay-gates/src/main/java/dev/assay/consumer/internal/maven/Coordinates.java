package dev.assay.consumer.internal.maven;

import java.nio.file.Path;

/** Names a Maven artifact. */
record Coordinates(String group, String artifact, String version) {
    static Coordinates parse(String written) {
        String[] parts = written.split(":");
        return new Coordinates(parts[0], parts[1], parts[2]);
    }

    /** Its folder in a repository. */
    Path folder() {
        return groupFolder().resolve(artifact).resolve(version);
    }

    Path groupFolder() {
        return Path.of(group.replace('.', '/'));
    }

    Path file(String extension) {
        return folder().resolve(artifact + "-" + version + "." + extension);
    }

    String asDependency(String type) {
        return "<dependency><groupId>" + escaped(group) + "</groupId><artifactId>" + escaped(artifact)
                + "</artifactId><version>" + escaped(version) + "</version><type>" + type + "</type></dependency>";
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
