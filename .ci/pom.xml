<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- What ./run builds. The example is no module of the project, or every build, the launcher's
       too, would download Spring Boot's BOMs. -->
  <groupId>dev.capstile</groupId>
  <artifactId>capstile-ci</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <modules>
    <module>..</module>
    <module>../examples/refund-agent</module>
  </modules>
</project>
