// A Kotlin project that uses Assay. Install Assay first: mvn -Dquick -DskipTests install, in the checkout.
pluginManagement {
    repositories { mavenCentral() }
}

rootProject.name = "kotlin-example"
