<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} [%thread] %level %logger{20} %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="com.tngtech.archunit" level="error"/>
  <root level="info">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
