<?xml version="1.0" encoding="UTF-8"?>
<!-- The command line, to run wherever it is unpacked. The launcher knows it by the jar beside it. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <files>
    <file>
      <source>${project.basedir}/../hustings</source>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/hustings-cli.jar</source>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory/>
      <includes>
        <include>LICENSE</include>
        <include>*.md</include>
        <include>docs/**</include>
        <include>examples/**</include>
      </includes>
      <excludes>
        <exclude>**/target/**</exclude>
        <exclude>**/store/**</exclude>
      </excludes>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
    </dependencySet>
  </dependencySets>
</assembly>
