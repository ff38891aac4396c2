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

  <artifactId>capstile-e2e</artifactId>
  <description>Tests of the built program and of the modules' direction.</description>

  <properties>
    <module.name>dev.capstile.e2e</module.name>
    <maven.deploy.skip>true</maven.deploy.skip>
    <test.forks>4</test.forks>
    <skipTests>false</skipTests>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.capstile</groupId>
      <artifactId>capstile-app</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.capstile</groupId>
      <artifactId>capstile-spring-ai</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.capstile</groupId>
      <artifactId>capstile-langchain4j</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.ai</groupId>
      <artifactId>spring-ai-client-chat</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.langchain4j</groupId>
      <artifactId>langchain4j</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit-junit6</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- ArchUnit logs through SLF4J, which complains when it finds no provider. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- Spring AI and LangChain4j name a tool's arguments after its parameters. -->
          <parameters>true</parameters>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>install-node-packages</id>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>sh</executable>
              <arguments>
                <argument>install-node-packages.sh</argument>
              </arguments>
              <skip>${skipTests}</skip>
            </configuration>
          </execution>
          <execution>
            <id>warm-up-program</id>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>sh</executable>
              <arguments>
                <argument>warm-up-program.sh</argument>
              </arguments>
              <skip>${skipTests}</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The packages with the long tests come first, so that no fork ends far behind. -->
          <runOrder>reversealphabetical</runOrder>
          <systemPropertyVariables>
            <capstile.checkout>${project.basedir}/..</capstile.checkout>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <!-- These tests run the packaged program, so they belong to `verify`, not `test`. -->
          <execution>
            <id>default-test</id>
            <phase>integration-test</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
