# Rules for the Kingfisher scanner, for what its own rules pass over. A match of a rule that
# captures `name` is only a candidate: redaction.py judges the name and the value together.
rules:
  - id: tripdesk.quoted
    name: A string that is assigned, passed or mapped to a secret's name
    pattern: |
      (?xi)
      (?P<name>[a-z0-9_-]*(?:key|token|secret|password|passwd|passphrase|pwd|_pass|credential))
      (?:
        [\\"'\]]* (?:\x20*:\x20*[a-z][a-z\[\]|\x20]*)? [\x20\t]*[=:]
        | \\?["'] (?P<argument>,|\)\x20or)
      )
      [\s(]* (?:(?:[a-z_.]*secret[a-z_]*|str|field)\(\s*)? (?:default=)?
      [br]?\\?(?P<quote>["']+)
      (?P<TOKEN>[^\s"'\\),][^\r\n"'\\]{3,})
    confidence: low
  - id: tripdesk.unquoted
    name: The same with no quotes, as in a shell, a .env file, YAML or a URL
    pattern: |
      (?xi)
      (?P<name>[a-z0-9_-]*(?:key|token|secret|password|passwd|passphrase|pwd|_pass|credential))
      \x20*[=:]\x20*
      (?P<TOKEN>[^\s"'`\\,;&)=][^\s"'`\\,;&)]{5,})
    confidence: low
  - id: tripdesk.url
    name: The password in a URL of any scheme and host
    pattern: '://[^\s:/@"]*:(?P<TOKEN>[^\s/"]+)@[A-Za-z0-9\[]'
    confidence: low
  - id: tripdesk.authorization
    name: The token in an Authorization header
    pattern: '\b(?:Bearer|Basic) (?P<TOKEN>[A-Za-z0-9._~+/=-]{20,})'
    confidence: low
  - id: tripdesk.provider
    name: A key of a provider that agents often use, even if a paste cut it short
    pattern: '(?:\b|\\[nt])(?P<TOKEN>(?:gsk_|lsv2_|tvly-|sk-|hf_|gh[pousr]_|github_pat_)[A-Za-z0-9_-]{20,})'
    confidence: low
