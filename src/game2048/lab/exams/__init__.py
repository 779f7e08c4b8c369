"""The exam: fixed positions on which every answer has a stored mark. See docs/exam.md."""
