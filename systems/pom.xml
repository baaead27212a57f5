<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.hustings</groupId>
    <artifactId>hustings-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>hustings-systems</artifactId>
  <description>Bundled system files and their clients.</description>

  <dependencies>
    <dependency>
      <groupId>dev.hustings</groupId>
      <artifactId>hustings-harness</artifactId>
    </dependency>
    <!-- Only its shaded jar is wanted, as a resource: it runs as a program of its own, on no user's class path. -->
    <dependency>
      <groupId>dev.hustings</groupId>
      <artifactId>hustings-node</artifactId>
      <scope>provided</scope>
    </dependency>
    <!-- Fetched by the first run that needs it, and kept in a class loader of its own. -->
    <dependency>
      <groupId>org.apache.zookeeper</groupId>
      <artifactId>zookeeper</artifactId>
      <version>3.9.6</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>io.netty</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>ch.qos.logback</groupId>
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

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../node/target</directory>
        <includes>
          <include>hustings-node.jar</include>
        </includes>
        <targetPath>dev/hustings/systems</targetPath>
      </resource>
    </resources>
  </build>
</project>
