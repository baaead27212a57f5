<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <!-- It has no parent, whose versions of Netty, Jackson and JUnit it would force on whoever imports it. -->
  <groupId>dev.hustings</groupId>
  <artifactId>hustings-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>One version for all of Hustings' modules.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.hustings</groupId>
        <artifactId>hustings-checkers</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.hustings</groupId>
        <artifactId>hustings-nemesis</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.hustings</groupId>
        <artifactId>hustings-sandbox</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.hustings</groupId>
        <artifactId>hustings-report</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.hustings</groupId>
        <artifactId>hustings-harness</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.hustings</groupId>
        <artifactId>hustings-node</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.hustings</groupId>
        <artifactId>hustings-systems</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.hustings</groupId>
        <artifactId>hustings-containers</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.hustings</groupId>
        <artifactId>hustings-junit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.hustings</groupId>
        <artifactId>hustings-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <!-- There is nothing here to format, but `mvn spotless:apply` at the root must find the plugin in every module. -->
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>
</project>
