<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.hustings</groupId>
    <artifactId>hustings-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>hustings-containers</artifactId>
  <description>Nodes from container images, and the sandbox inside a container.</description>

  <dependencies>
    <dependency>
      <groupId>dev.hustings</groupId>
      <artifactId>hustings-harness</artifactId>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers</artifactId>
      <version>2.0.5</version>
    </dependency>
    <dependency>
      <groupId>dev.hustings</groupId>
      <artifactId>hustings-systems</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.hustings</groupId>
      <artifactId>hustings-testing</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <!-- The harness's fault tests run here too. A test jar would stop a build that skips the tests. -->
  <build>
    <testResources>
      <testResource>
        <directory>../harness/src/test/resources</directory>
      </testResource>
    </testResources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/src/test/java</root>
                <root>${project.basedir}/../harness/src/test/java</root>
              </compileSourceRoots>
              <testIncludes>
                <include>dev/hustings/containers/*.java</include>
                <include>dev/hustings/harness/WitnessTest.java</include>
              </testIncludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <includes>
            <include>dev/hustings/containers/*Test.java</include>
          </includes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
