<project name="a" default="b">
  <property name="c" value="d"/>
  <target name="b">
    <echo message="e"/>
  </target>
</project>
