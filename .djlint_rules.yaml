# The formatter wraps tags, but not text or Jinja expressions.
- rule:
    name: C001
    message: Wrap this line at 130 characters.
    flags: re.MULTILINE
    patterns:
      - ^.{131,}$
