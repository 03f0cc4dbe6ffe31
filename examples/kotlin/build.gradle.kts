plugins {
    kotlin("jvm") version "2.2.21"
}

repositories {
    mavenLocal { content { includeGroup("dev.assay") } }
    mavenCentral()
}

dependencies {
    testImplementation("dev.assay:assay-junit:0.1.0-SNAPSHOT")
    testImplementation("org.junit.jupiter:junit-jupiter:6.1.3")
    testImplementation(kotlin("test"))
    testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}

// Without this, the compiler drops an annotation on a type argument, as in List<@IntRange(max = 9) Int>.
kotlin.compilerOptions.freeCompilerArgs.add("-Xemit-jvm-type-annotations")

tasks.test {
    useJUnitPlatform()
}

// This is optional, and lets you pass -Dassay.* flags.
tasks.withType<Test>().configureEach {
    val flags = providers.systemPropertiesPrefixedBy("assay.").get()
    systemProperties(flags + ("assay.task" to path))
    outputs.upToDateWhen { flags.isEmpty() }
}
