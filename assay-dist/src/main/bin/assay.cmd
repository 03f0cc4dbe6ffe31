@echo off
rem Runs Assay from wherever the archive was unpacked. It names no collector, since a JVM refuses two.
setlocal DisableDelayedExpansion

set "ASSAY_JAVA=java.exe"
if defined JAVA_HOME set "ASSAY_JAVA=%JAVA_HOME%\bin\java.exe"
if defined JAVA_HOME if exist "%ASSAY_JAVA%" goto launch
if not defined JAVA_HOME where /q java.exe && goto launch
echo assay: Java 17 or later is needed, on the PATH or in JAVA_HOME.>&2
exit /b 2

:launch
"%ASSAY_JAVA%" -Xms32m -XX:-UsePerfData --enable-native-access=ALL-UNNAMED %ASSAY_JAVA_OPTS% -cp "%~dp0..\lib\*" dev.assay.cli.internal.Main %*
exit /b %ERRORLEVEL%
