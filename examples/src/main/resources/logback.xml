<configuration>
  <!-- Standard output is the programs' own. -->
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %level %logger{0} %X %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="dev.roost.examples" level="info"/>
  <root level="warn">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
