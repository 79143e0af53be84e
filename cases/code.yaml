# Questions about the claimdesk code, four for each way in which code search goes wrong.
cases:
  # The question says what the code does, and uses none of its names.
  - id: password-guessing
    archetype: identifier_free_intent
    question: What stops someone from guessing passwords over and over?
    anchors: {doc: claimdesk/auth.py, quote: return len(recent) >= config.MAX_FAILED_LOGINS}

  - id: double-billing
    archetype: identifier_free_intent
    question: How do we notice that the same visit has been billed twice?
    anchors: {doc: claimdesk/claims.py, quote: "key = (claim.member_id, claim.procedure, claim.served_on)"}

  - id: masking-ssn
    archetype: identifier_free_intent
    question: Where are Social Security numbers masked before they reach the trail of who did what?
    anchors: {doc: claimdesk/audit.py, quote: 'return _NINE_DIGITS.sub(r"***-**-\1", text)'}

  - id: payment-plan
    archetype: identifier_free_intent
    question: Which code spreads what a patient owes over several equal payments?
    anchors: {doc: claimdesk/billing.py, quote: "each, rest = divmod(cents, months)"}

  # The cause is in one file and the effect in another.
  - id: session-expiry
    archetype: cross_file_causality
    question: Why does a session expire after 15 minutes?
    anchors:
      - {doc: claimdesk/config.py, quote: SESSION_TTL_SECONDS = 900}
      - {doc: claimdesk/auth.py, quote: expires = int(time.time()) + config.SESSION_TTL_SECONDS}

  - id: denied-after-enrolling
    archetype: cross_file_causality
    question: Why can a claim still be denied just after the member's eligibility became active?
    anchors:
      - {doc: claimdesk/claims.py, quote: "if not eligibility.is_covered(claim.member_id):"}
      - {doc: claimdesk/eligibility.py, quote: "if time.monotonic() - asked_at < config.ELIGIBILITY_TTL_SECONDS:"}

  - id: large-claim-held
    archetype: cross_file_causality
    question: Why is a $12,000 claim held for manual review?
    anchors:
      - {doc: claimdesk/config.py, quote: MANUAL_REVIEW_CENTS = 1_000_000}
      - {doc: claimdesk/claims.py, quote: "if claim.cents >= config.MANUAL_REVIEW_CENTS:"}

  - id: missing-audit-entry
    archetype: cross_file_causality
    question: Why is a submitted claim not in the audit log straight away?
    anchors:
      - {doc: claimdesk/claims.py, quote: 'audit.record(user, f"submitted a claim for {claim.member_id}")'}
      - {doc: claimdesk/audit.py, quote: "if len(_pending) >= BATCH_SIZE:"}

  # The answer is that the code does not do it. The anchor is where it would.
  - id: logout-revocation
    archetype: negative_space
    question: Does logout revoke the token on the server?
    anchors: {doc: claimdesk/auth.py, quote: 'cookies.pop("session", None)'}

  - id: refund-audit
    archetype: negative_space
    question: Is a refund written to the audit log?
    anchors: {doc: claimdesk/billing.py, quote: "balances[member_id] = balances.get(member_id, 0) - cents"}

  - id: timeout-retry
    archetype: negative_space
    question: Is a request to the payer retried after a timeout?
    anchors: {doc: claimdesk/payer.py, quote: "except HTTPError as error:"}

  - id: future-service-date
    archetype: negative_space
    question: Is a claim rejected if its date of service is in the future?
    anchors: {doc: claimdesk/claims.py, quote: "if (today - claim.served_on).days > config.FILING_LIMIT_DAYS:"}

  # Two files define the same name, and the question means one of them.
  - id: validate-token
    archetype: shadow_identifier
    question: What does validate raise when a token's signature is wrong?
    anchors: {doc: claimdesk/auth.py, quote: raise PermissionError("bad signature")}
    contains: PermissionError
    sources: claimdesk/auth.py

  - id: validate-claim
    archetype: shadow_identifier
    question: What does validate raise for a claim with a negative amount?
    anchors: {doc: claimdesk/claims.py, quote: raise ValueError("the amount must be positive")}
    contains: ValueError
    sources: claimdesk/claims.py

  - id: normalize-member-id
    archetype: shadow_identifier
    question: What does normalize do to a member id?
    anchors: {doc: claimdesk/eligibility.py, quote: 'return member_id.replace("-", "").strip().upper()'}
    sources: claimdesk/eligibility.py

  - id: flush-audit
    archetype: shadow_identifier
    question: What does flush do in the audit module?
    anchors: {doc: claimdesk/audit.py, quote: file.writelines(_pending)}
    sources: claimdesk/audit.py

  # The question's words are more common somewhere else, in another sense.
  - id: card-token
    archetype: lexical_collision
    question: Where is the token for a payment stored?
    anchors: {doc: claimdesk/billing.py, quote: "_cards[member_id] = token"}
    sources: claimdesk/billing.py

  - id: deductible-in-code
    archetype: lexical_collision
    question: How does the service work out what the patient pays from the deductible and coinsurance?
    anchors: {doc: claimdesk/billing.py, quote: return first + round((cents - first) * coinsurance)}

  - id: record-timestamp
    archetype: lexical_collision
    question: Which time zone does a record use for its date?
    anchors: {doc: claimdesk/audit.py, quote: datetime.now(UTC).isoformat()}
    contains: UTC

  - id: enrollment-file
    archetype: lexical_collision
    question: What happens to remembered coverage answers after enrollment is updated?
    anchors: {doc: claimdesk/eligibility.py, quote: _answers.clear()}

  # The answer is one value, among others like it.
  - id: longest-pause
    archetype: parameter_sensitivity
    question: What is the ceiling on the pause between attempts?
    anchors: {doc: claimdesk/payer.py, quote: "ceiling: float = 8.0"}
    contains: 8.0

  - id: retryable-statuses
    archetype: parameter_sensitivity
    question: Which HTTP status codes are retryable?
    anchors: {doc: claimdesk/payer.py, quote: "RETRYABLE = {429, 502, 503}"}
    contains: [429, 502, 503]

  - id: clock-skew
    archetype: parameter_sensitivity
    question: How many seconds of clock skew are allowed?
    anchors: {doc: claimdesk/config.py, quote: CLOCK_SKEW_SECONDS = 30}
    contains: 30

  - id: default-installments
    archetype: parameter_sensitivity
    question: Over how many months do installments run by default?
    anchors: {doc: claimdesk/billing.py, quote: "months: int = 6"}
    contains: 6
