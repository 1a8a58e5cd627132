MetricAlarm:
  notSentOnEdit:
    spec.evaluationWindow.slidingWindow: >-
      It has no members. The test's edit leaves an empty evaluationWindow, which asks for nothing, and a sliding window
      is what an alarm has then. TestAnAlarmOfAnySortBecomesAnyOther changes one window for the other.
