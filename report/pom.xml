<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.hustings</groupId>
    <artifactId>hustings-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>hustings-report</artifactId>
  <description>A run's folder in, pages and CI files out.</description>

  <dependencies>
    <dependency>
      <groupId>dev.hustings</groupId>
      <artifactId>hustings-checkers</artifactId>
    </dependency>
    <dependency>
      <!-- Assets names this version too. Its bundle holds the modules that it would otherwise bring. -->
      <groupId>org.webjars.npm</groupId>
      <artifactId>d3</artifactId>
      <version>7.9.0</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.hustings</groupId>
      <artifactId>hustings-testing</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
