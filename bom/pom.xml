<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent, or whoever imports this would be given our versions of Jackson and JUnit too. -->
  <groupId>dev.capstile</groupId>
  <artifactId>capstile-bom</artifactId>
  <version>0.2.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Capstile BOM</name>
  <description>One version for all of Capstile's libraries.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.capstile</groupId>
        <artifactId>capstile-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.capstile</groupId>
        <artifactId>capstile-ledger</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.capstile</groupId>
        <artifactId>capstile-spring-ai</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.capstile</groupId>
        <artifactId>capstile-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.capstile</groupId>
        <artifactId>capstile-langchain4j</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
