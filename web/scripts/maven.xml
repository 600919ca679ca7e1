<?xml version="1.0" encoding="UTF-8"?>
<!-- The web steps of pom.xml. They are in Ant because it can go on when a program is missing. -->
<project name="web" xmlns:if="ant:if" xmlns:unless="ant:unless">
  <dirname property="scripts" file="${ant.file.web}"/>
  <property environment="env"/>
  <property name="missing" value="Node.js 20.19 or later, with npm, is not on the PATH"/>

  <target name="find-node">
    <exec executable="node" failifexecutionfails="false" resultproperty="probe" outputproperty="ignored">
      <arg file="${scripts}/has-tools.js"/>
    </exec>
    <condition property="has-node">
      <equals arg1="${probe}" arg2="0"/>
    </condition>
  </target>

  <target name="pages" depends="find-node">
    <echo unless:set="has-node" level="warning"
          message="${missing}, so the demo pages and the console are not built. The server works without them."/>
    <exec if:set="has-node" executable="node" failonerror="true">
      <arg file="${scripts}/run.js"/>
      <arg value="pages"/>
    </exec>
  </target>

  <condition property="skip-tests">
    <or>
      <istrue value="${skipTests}"/>
      <istrue value="${maven.test.skip}"/>
    </or>
  </condition>

  <target name="verify" depends="find-node" unless="skip-tests">
    <fail unless:set="has-node" if:true="${env.CI}" message="${missing}, and CI=true needs the tests of web/."/>
    <echo unless:set="has-node" level="warning" message="${missing}, so the checks and tests of web/ are skipped."/>
    <exec if:set="has-node" executable="node" failonerror="true">
      <env key="JAVA_HOME" file="${java.home}"/>
      <arg file="${scripts}/run.js"/>
      <arg line="check test e2e"/>
    </exec>
  </target>
</project>
