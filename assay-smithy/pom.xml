<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.assay</groupId>
    <artifactId>assay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>assay-smithy</artifactId>
  <description>Reads Smithy models for the contract gate, and speaks restJson1 and rpcv2Cbor.</description>

  <properties>
    <smithy.version>1.73.0</smithy.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.assay</groupId>
      <artifactId>assay-contract</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>software.amazon.smithy</groupId>
      <artifactId>smithy-model</artifactId>
      <version>${smithy.version}</version>
    </dependency>
    <dependency>
      <groupId>software.amazon.smithy</groupId>
      <artifactId>smithy-aws-traits</artifactId>
      <version>${smithy.version}</version>
    </dependency>
    <dependency>
      <groupId>software.amazon.smithy</groupId>
      <artifactId>smithy-protocol-traits</artifactId>
      <version>${smithy.version}</version>
    </dependency>
    <dependency>
      <groupId>software.amazon.smithy</groupId>
      <artifactId>smithy-validation-model</artifactId>
      <version>1.67.0</version>
      <!-- It is only a model, but it asks for Smithy's command line, which holds a Maven of its own. -->
      <exclusions>
        <exclusion>
          <groupId>software.amazon.smithy</groupId>
          <artifactId>smithy-cli</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>tools.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-cbor</artifactId>
      <version>3.3.0</version>
      <exclusions>
        <exclusion>
          <groupId>tools.jackson.core</groupId>
          <artifactId>jackson-databind</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.fasterxml.jackson.core</groupId>
          <artifactId>jackson-annotations</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- Only the streaming API is bundled. -->
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>3.3.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-annotations</artifactId>
      <version>2.23</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>software.amazon.smithy</groupId>
      <artifactId>smithy-protocol-test-traits</artifactId>
      <version>${smithy.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>software.amazon.smithy</groupId>
      <artifactId>smithy-aws-protocol-tests</artifactId>
      <version>1.74.1</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>software.amazon.smithy</groupId>
      <artifactId>smithy-protocol-tests</artifactId>
      <version>1.54.0</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <artifactSet>
            <includes>
              <include>software.amazon.smithy:*</include>
              <include>tools.jackson.core:jackson-core</include>
              <include>tools.jackson.dataformat:jackson-dataformat-cbor</include>
            </includes>
          </artifactSet>
          <filters combine.children="append">
            <filter>
              <artifact>tools.jackson.dataformat:jackson-dataformat-cbor</artifact>
              <excludes>
                <exclude>**/CBORMapper*</exclude>
                <exclude>META-INF/services/**</exclude>
              </excludes>
            </filter>
          </filters>
          <transformers combine.children="append">
            <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
              <resource>META-INF/assay-smithy/manifest</resource>
            </transformer>
          </transformers>
          <relocations>
            <relocation>
              <pattern>tools.jackson</pattern>
              <shadedPattern>${bundled}.cbor</shadedPattern>
            </relocation>
            <relocation>
              <pattern>software.amazon.smithy</pattern>
              <shadedPattern>${bundled}.smithy</shadedPattern>
            </relocation>
            <!-- Else the user's own Smithy tools would discover these definitions of traits. -->
            <relocation>
              <pattern>META-INF/smithy</pattern>
              <shadedPattern>META-INF/assay-smithy</shadedPattern>
            </relocation>
          </relocations>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
