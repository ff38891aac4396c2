<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.capstile</groupId>
    <artifactId>capstile-parent</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>capstile-pipeline-tests</artifactId>
  <description>Tests that need the whole pipeline and a real ledger.</description>

  <properties>
    <module.name>dev.capstile.pipeline</module.name>
    <maven.deploy.skip>true</maven.deploy.skip>
    <test.forks>4</test.forks>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.capstile</groupId>
      <artifactId>capstile-service</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.capstile</groupId>
      <artifactId>capstile-ledger</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.capstile</groupId>
      <artifactId>capstile-ledger</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
