# Correct answers with true citations, written and labelled by a language model. These may be used for tuning.
# A chunk is a file or `file#heading`, in sources/ or cases/corpus. `[n]` cites the nth chunk.
- question: When can I sign up for Medicare?
  chunks: [medicare.md#Enrollment, medicare.md#Who qualifies]
  quotes: [The Initial Enrollment Period lasts seven months, from October 15 to December 7]
  answer: |
    ## When you can enroll

    There are three main windows:

    1. **Initial Enrollment Period (IEP)** – a 7-month window that starts 3 months before you turn 65 and ends 3 months after your birthday month [1].
    2. **Special enrollment** – if you're still working and on an employer plan, you get 8 months after that ends [1].
    3. **Open enrollment** – Oct. 15 – Dec. 7 every year, for switching plans [1].

    > **Tip:** Don't wait too long, because missing your window can be expensive [1].

    If you're under 65, you become eligible after two years on disability benefits [2].
- question: What is the penalty if I sign up for Part B three years late?
  chunks: [medicare.md#What people pay, medicare.md#Enrollment]
  quotes: [rises by 10% for each full 12-month period of delay, "Part B standard monthly premium | $185"]
  answer: |
    Your Part B premium would rise by **30%** for a 36-month delay [2].

    ### How that is worked out

    - The penalty is 10% per full year of delay [2].
    - The standard premium in 2025 is $185/month [1].
    - 30% of $185 is $55.50.

    So your Part B monthly premium would be **$240.50** [1][2]. This isn't a one-time fee: you'd generally keep paying it for life [2].
- question: Does Medicare pay for a nursing home?
  chunks: [medicare.md#Nursing care, medicare.md#The four parts]
  quotes: [does not cover long-term custodial care, up to 100 days]
  answer: |
    **Only in part.** Medicare pays for short-term rehabilitation, not for living in a nursing home [1].

    **Covered ✅**
    - Skilled nursing facility (SNF) stays, for a maximum of 100 days per benefit period [1]
    - Hospice [2]

    **Not covered ❌**
    - Long-term custodial care [1]
    - Help with bathing and dressing [1]
    - Routine dental care and hearing aids [1]

    Note that you normally need a 3-day inpatient stay first, and observation time doesn't count [1].
- question: What are the parts of Medicare?
  chunks: [medicare.md#The four parts, medicare.md#What people pay]
  quotes: [Parts A and B together are called Original Medicare]
  answer: |
    Medicare is split into four parts [1]:

    | Part | Nickname | Run by | Key 2025 cost |
    |------|----------|--------|---------------|
    | **A** | Hospital insurance | Government | $1,676 deductible [2] |
    | **B** | Medical insurance | Government | $185/mo + $257/yr [2] |
    | **C** | Medicare Advantage | Private companies [1] | Varies |
    | **D** | Drug coverage | Private companies | Capped at $2K [2] |

    "Original Medicare" simply means the first two [1]. Would you like more detail on any of them?
- question: Is there a cap on what I pay under Medicare?
  chunks: [medicare.md#What people pay]
  quotes: [Original Medicare has no annual limit on out-of-pocket spending, Medicare Advantage plans must set such a limit]
  answer: |
    It depends on which kind of Medicare you have.

    ### Original Medicare
    There is no cap [1]. You keep paying 20% coinsurance, and Medicare pays 80% of the approved amount, however high the bills get [1]. That's the reason Medigap is popular.

    ### Medicare Advantage
    Medicare Advantage has an annual limit on out-of-pocket spending [1].

    ### Prescriptions
    Part D spending stops at $2,000 a year [1].
- question: How do I appeal a Medicare denial?
  chunks: [medicare.md#Appeals, medicare.md#Enrollment]
  quotes: [within 120 days of receiving the notice, five levels of appeal]
  answer: |
    Here's how the process works under Original Medicare:

    **Step 1: Ask for a redetermination.** You have about 4 months (120 days) from getting the notice [1]. It goes to the same contractor that processed your claim [1].

    **Steps 2–4:** Further levels of appeal follow, five in all [1].

    **Step 5:** Judicial review [1].

    ---
    *If you have a Medicare Advantage plan, the first step is different, so check with your insurer [1].*
- question: Who gets Medicare before 65?
  chunks: [medicare.md#Who qualifies]
  quotes: [have no such wait, can qualify at any age]
  answer: |
    Three groups can get Medicare early:

    * **People on SSDI**: after a 2-year waiting period [1]
    * **People with ALS** (Lou Gehrig's disease): immediately, with no waiting period [1]
    * **People with kidney failure (ESRD)**: regardless of how old they are [1]

    Part A is premium-free if you or your spouse paid Medicare taxes for at least 10 years [1].
- question: Why did Medicare stop covering hospice?
  chunks: [medicare.md#The four parts, medicare.md#Nursing care]
  quotes: ["Inpatient hospital stays, skilled nursing facilities, hospice"]
  answer: |
    Hospice is still covered, under **Part A** [1].

    You may have in mind one of the things that Medicare has always left out:

    - custodial care on its own [2]
    - routine dental work [2]
    - hearing aids [2]
- question: Who has to follow HIPAA?
  chunks: [hipaa.md#Who must comply]
  quotes: [three kinds of covered entity, must sign a business associate agreement]
  answer: |
    # Who HIPAA applies to

    ## Covered entities
    1. Health plans (e.g., Medicare, Medicaid, commercial insurers) [1]
    2. Clearinghouses [1]
    3. Doctors and hospitals who bill electronically [1]

    ## Business associates
    Vendors that handle PHI are covered too, and need a signed BAA [1].

    ## Who is exempt
    Your boss, your life insurance company and your step-counter app generally fall outside the law [1].
- question: What must we do after a breach affecting 800 patients?
  chunks: [hipaa.md#Breaches, hipaa.md#Enforcement]
  quotes: [no later than 60 calendar days after its discovery, "If 500 or more people are affected, HHS must be told at the same time"]
  answer: |
    Because 800 people are affected, HHS must be told at the same time as the patients [1].

    | Who to notify | Deadline | Condition |
    |---|---|---|
    | Individuals | ≤ 60 days [1] | Always |
    | HHS | Same time [1] | 500+ people |
    | Press | Not stated | >500 in a single state [1] |

    **Exception:** if the data was encrypted and the key was not compromised, no notice is needed [1].

    Failing to act could expose you to fines, which are graded by culpability [2].
- question: How long does a clinic have to give me my records?
  chunks: [hipaa.md#Patients' rights, hipaa.md#Enforcement]
  quotes: [within 30 calendar days, one extension of 30 more]
  answer: |
    **30 calendar days**, as a rule [1].

    - They can extend this once, so the entity must act on the request within 60 calendar days at the very latest [1].
    - They have to tell you why, in writing [1].
    - They can't charge more than a reasonable, cost-based fee [1].

    If they ignore you, you can't sue under HIPAA, but you can complain to OCR within roughly six months [2].
- question: Can a doctor share my data without consent?
  chunks: [hipaa.md#The Privacy Rule]
  quotes: [without the patient's written authorization, do need a signed authorization]
  answer: |
    Yes, for certain purposes.

    ### No authorization needed
    - Treatment [1]
    - Payment, including prior authorization requests [1]
    - Health care operations [1]

    ### Authorization required
    - Marketing (in most cases) [1]
    - Selling your data [1]
    - Psychotherapy notes [1]

    De-identified data is not PHI, so these limits don't apply to it [1]. A covered entity may not sell PHI without the patient's written authorization [1].
- question: How long must medical records be kept under HIPAA?
  chunks: [hipaa.md#The Security Rule]
  quotes: [HIPAA sets no retention period for medical records themselves, kept for six years]
  answer: |
    This is a common point of confusion. HIPAA itself doesn't set a retention period for medical records [1]; that is left to the states.

    What HIPAA *does* require:

    - **Written policies** – retain for 6 years [1]
    - **A risk analysis** [1]
    - **Safeguards** – administrative, physical and technical [1]

    The Security Rule does not cover paper PHI [1]. I'd recommend checking your own state's law.
- question: What are the HIPAA safeguards?
  chunks: [hipaa.md#The Security Rule, hipaa.md#The Privacy Rule]
  quotes: [three kinds of safeguard]
  answer: |
    The Security Rule groups its requirements into three categories [1].

    1. **Administrative**
       - Educating the workforce [1]
       - Appointing someone responsible for security [1]
       - Planning for emergencies and outages [1]
    2. **Physical**
       - Restricting who can enter buildings [1]
       - Getting rid of old hardware safely [1]
    3. **Technical**
       - Individual logins, activity logs, and protecting information in transit [1]

    Sources:
    [1] hipaa.md
- question: How long does a session last in claimdesk?
  chunks: [claimdesk/config.py, claimdesk/auth.py]
  quotes: [SESSION_TTL_SECONDS = 900, CLOCK_SKEW_SECONDS = 30]
  answer: |
    A session lasts **15 minutes** (900 seconds) [1].

    The expiry is fixed when the token is created [2]:

    ```python
    expires = int(time.time()) + config.SESSION_TTL_SECONDS
    ```

    There's also a half-minute grace period for clock drift, so a token is really accepted for 930 seconds [1][2]. After that, `validate()` raises `PermissionError` [2].
- question: When is an account locked?
  chunks: [claimdesk/auth.py, claimdesk/config.py]
  quotes: [MAX_FAILED_LOGINS = 5, LOCKOUT_SECONDS = 1800]
  answer: |
    ### Lockout rule

    An account locks after **five** wrong passwords within half an hour [2].

    - Each bad attempt is timestamped by `note_failure` [1].
    - Attempts older than the window are ignored, so the lock lifts by itself [1].
    - The history lives in an in-memory dictionary and would vanish on restart [1].
- question: How is the patient's share worked out?
  chunks: [claimdesk/billing.py]
  quotes: ["first = min(cents, deductible_left)", "coinsurance: float = 0.2"]
  answer: |
    `patient_share` works in two steps [1]:

    1. The patient pays everything up to the remaining deductible [1].
    2. On the rest they pay coinsurance, 20% by default [1].

    **Example:** for a $1,000 bill with $200 of deductible left, that's $200 + $160 = $360.

    The result can be spread over 6 monthly payments, with any leftover pennies added to the earliest one [1].
- question: Are tokens signed?
  chunks: [claimdesk/auth.py]
  quotes: [hashlib.sha256, hmac.compare_digest]
  answer: |
    Yes. Tokens are signed with HMAC-SHA256 [1].

    | Piece | Purpose |
    |---|---|
    | `user` | Who it belongs to [1] |
    | `expires` | Unix timestamp [1] |
    | signature | Hex digest of the other two [1] |

    Verification uses a constant-time comparison, which guards against timing attacks [1]. Logging out only removes the cookie and doesn't revoke the token [1].
- question: How did Norvale do in 2023?
  chunks: [annual-report.md#Results, annual-report.md#Segments]
  quotes: [Revenue for fiscal 2023 was $412.6 million, Operating income fell to $28.4 million]
  answer: |
    ## FY2023 at a glance

    Sales were up but profitability was down [1].

    - **Revenue:** $412.6M, up 11.2% year over year [1]
    - **Operating income:** $28.4M (‑16%) [1]
    - **EPS:** $1.27 [1]

    Revenue for fiscal 2023 rose by $41.6 million [1]. Operating income fell by $5.5 million, mainly because of diesel prices [1]. Without the Tacoma charge, operating income would have been $32.6 million [1].
- question: Which segment grew fastest?
  chunks: [annual-report.md#Segments, annual-report.md#Results]
  quotes: ["Warehousing | 62.6 | 48.1", the purchase of Keel Storage]
  answer: |
    **Warehousing** grew fastest, at about 30% [1].

    | Segment | FY22 | FY23 | Growth |
    |:--|--:|--:|--:|
    | Road | $238.8M | $251.3M | +5.2% [1] |
    | Rail | $84.1M | $98.7M | +17.4% [1] |
    | Warehousing | $48.1M | $62.6M | +30.1% [1] |

    The jump was driven by the April acquisition of Keel Storage [1]. Trucking is still by far the biggest business, at 61% of revenue [1][2].
- question: Does Norvale pay a dividend?
  chunks: [annual-report.md#Debt and dividend]
  quotes: [a quarterly dividend of 8 cents a share]
  answer: |
    Yes. The board declared a dividend in 2023, after paying none the year before [1].

    - **Amount:** $0.08 per share each quarter [1]
    - **Annualised:** 32 cents a share [1]
    - **Restarted:** third quarter of 2023 [1]

    The balance sheet looks able to support it, as the $50 million credit line is untouched and the term loan doesn't mature until 2027 [1].
- question: What are the main risks for Norvale?
  chunks: [annual-report.md#Risks, annual-report.md#Results]
  quotes: [We do not hedge fuel, account for 41% of revenue]
  answer: |
    Based on the annual report, three risks stand out:

    ### 1. Customer concentration
    The top 10 clients bring in 41% of sales, although each is at or below 10% [1].

    ### 2. Fuel
    Norvale is fully exposed to swings in diesel prices, since fuel is unhedged [1][2].

    ### 3. Labor
    50% of employees belong to a union [1]. A strike is conceivable when the agreement runs out in mid-2025 [1].
- question: What was Norvale's margin?
  chunks: [annual-report.md#Results]
  quotes: [Net income was $19.1 million]
  answer: |
    The report doesn't state margins directly, but they can be derived from its figures.

    $$\text{operating margin} = \frac{28.4}{412.6} \approx 6.9\%$$

    - Operating margin was 6.9% in 2023, versus 9.1% in 2022 [1].
    - Net margin was 4.6% [1].

    In other words, the company kept just under five cents of each dollar [1].
- question: How much debt does Norvale have?
  chunks: [annual-report.md#Debt and dividend, annual-report.md#Results]
  quotes: [$120 million of term debt]
  answer: |
    Norvale owes **$120,000,000** [1].

    | Facility | Size | Outstanding |
    |---|---|---|
    | Term loan (2027) | $120 million | $120 million [1] |
    | Revolver | $50 million | $0 [1] |

    The company had drawn $0 on its revolver at year end [1]. Debt is roughly 4.2× operating income [1][2].
- question: How long does Larkq keep messages?
  chunks: [queue-manual.md#Retention, queue-manual.md#Install]
  quotes: [kept for 168 hours, Compacted topics never expire]
  answer: |
    By default, messages are kept for **7 days** [1].

    You can change that:

    ```ini
    retention.hours = 72
    ```

    With this setting, messages are kept for 72 hours [1].

    **Caveats**
    - A size limit of 1 GiB also applies, so busy topics may lose data sooner [1].
    - Deletion is permanent [1].
    - Compacted topics are kept forever [1].
- question: Can I run Larkq on Windows?
  chunks: [queue-manual.md#Install]
  quotes: [Windows is unsupported except through WSL 2]
  answer: |
    Not natively. Larkq 3.2 does not run on Windows directly, but it works under WSL2 [1].

    1. Set up the Windows Subsystem for Linux [1].
    2. Make sure half a gigabyte of RAM is free [1].
    3. Run:
       ```bash
       larkq serve --data /var/lib/larkq
       ```
    4. Point your clients at `localhost:7410` [1].

    Let me know if you hit any snags!
- question: Will Larkq deliver a message twice?
  chunks: [queue-manual.md#Delivery]
  quotes: [Delivery is at-least-once, not across partitions]
  answer: |
    **Yes, it can.** Duplicates are possible, so consumers should be idempotent [1].

    - An unacknowledged message is redelivered after 30 seconds [1].
    - If it is acknowledged within 30s, it is not sent again [1].
    - After the fifth retry it lands in the DLQ [1].

    Order is not guaranteed across partitions [1]. Order is guaranteed within a partition [1].
- question: What does E204 mean?
  chunks: [queue-manual.md#Errors, queue-manual.md#Retention]
  quotes: [Message over 1 MB]
  answer: |
    ### Error E204

    **Cause:** your payload is larger than the one-megabyte limit [1].

    **Fix:** increase `max.message.bytes` [1].

    Related codes:
    - `E101` – you've run out of storage; shortening retention helps [1][2]
    - `E310` – transient, so just try again shortly [1]
- question: How do I upgrade Larkq from 2.8?
  chunks: [queue-manual.md#Upgrading, queue-manual.md#Install]
  quotes: [must run `larkq migrate` while stopped, Downgrades are not possible]
  answer: |
    Going from 2.8 to 3.2 needs downtime [1][2].

    - [ ] Stop every node [1]
    - [ ] A cluster on 2.8 must run `larkq migrate` [1]
    - [ ] Upgrade the followers, then the leader [1]

    ⚠️ **Warning:** there is no way back, so take a backup beforehand [1]. Downgrades are impossible once the files are converted [1].
- question: Does Larkq lose data when a topic is full?
  chunks: [queue-manual.md#Retention, queue-manual.md#Errors]
  quotes: [drops its oldest segment first]
  answer: |
    I can't speak for your configuration, but with the defaults it does. Once a topic hits 1 GiB, the oldest segment is dropped [1].

    * Such messages are unrecoverable [1].
    * A full *disk* is different, and gives error E101 [2].

    To be safe, raise `retention.bytes` [1].
- question: Who built the Wendle Canal?
  chunks: [canal.md#Building, canal.md#Trade]
  quotes: [under the engineer Josiah Thorne, "succeeded by his assistant, Edmund Rake"]
  answer: |
    Two engineers were in charge:

    - **Josiah Thorne** (1792–1796), who didn't live to see it finished [1]
    - **Edmund Rake** (1796–1799), formerly his assistant [1]

    Work began in 1792 and took seven years [1]. The project was backed by local mine owners who wanted a cheaper route to market [1][2]. Rake completed the canal in 1799 [1].
- question: Was the canal over budget?
  chunks: [canal.md#Building]
  quotes: ["It cost £212,000 against an estimate of £140,000"]
  answer: |
    Yes, substantially [1].

    | | Amount |
    |---|---|
    | Planned | £140k [1] |
    | Actual | £212k [1] |
    | **Overrun** | **£72k (51%)** [1] |

    It cost £72,000 more than the estimate [1]. For 34 miles (55 km), that comes to some £6,200 a mile [1].
- question: Why did the canal decline?
  chunks: [canal.md#Decline, canal.md#Trade]
  quotes: [It raised the tolls and neglected dredging, part of Harrow Tunnel collapsed in 1911]
  answer: |
    In short: **competition from trains** [1].

    #### Timeline
    - **1838** – busiest year, with nearly half a million tons carried [2]
    - **1846** – the railway arrives [1]
    - **1852** – the railway buys the canal, then lets it silt up [1]
    - **1911** – a roof fall cuts the route in two [1]
    - **1944** – official closure [1]

    The Midland and Coast Railway bought the canal in 1852 [1]. The canal was abandoned 145 years after it opened.
- question: Can I take a boat along the canal today?
  chunks: [canal.md#Restoration, canal.md#Building]
  quotes: [Nineteen miles and 15 locks are navigable again, The tunnel remains closed]
  answer: |
    Partly. 19 of the original 34 miles are navigable [1][2].

    - The other 15 miles and 12 locks are not navigable [1][2].
    - The tunnel is not open, because bats live in it [1].
    - Walkers and cyclists can follow the entire route [1].

    The restoration has been run by volunteers since the early 1970s [1].
- question: What did the canal carry?
  chunks: [canal.md#Trade]
  quotes: [Coal made up two thirds of the cargo]
  answer: |
    Mostly **coal**, which made up about 67% of the cargo [1].

    The remaining third:
    + lime [1]
    + grain [1]
    + wood [1]

    The effect was dramatic: the price of coal in Marlow Quay fell by 50% within 12 months [1]. Passenger services were unprofitable [1].
- question: Wann wurde der Wendle-Kanal eröffnet?
  chunks: [canal.md#Building, canal.md#Decline]
  quotes: [opened on 12 May 1799]
  answer: |
    Der Kanal wurde am **12. Mai 1799** eröffnet [1].

    - Länge: 34 Meilen mit 27 Schleusen [1]
    - Baukosten: 212.000 £ statt der geplanten 140.000 £ [1]
    - Bauherren waren die örtlichen Zechenbesitzer [1]

    Nach einem Tunneleinsturz endete der Durchgangsverkehr, und 1944 wurde er stillgelegt [2].
- question: Larkq 的消息保留多久？
  chunks: [queue-manual.md#Retention, queue-manual.md#Delivery]
  quotes: [Messages are kept for 168 hours]
  answer: |
    ## 保留策略

    默认保留 **168 小时（7 天）**[1]。

    - 可以通过 `retention.hours` 修改[1]。
    - 已删除的消息无法恢复[1]。
    - 未确认的消息最多重发五次，之后进入死信主题[2]。
- question: ¿Qué riesgos tiene Norvale?
  chunks: [annual-report.md#Risks]
  quotes: [We do not hedge fuel]
  answer: |
    Los principales riesgos son:

    1. **Clientes:** los diez mayores generan el 41 % de los ingresos [1].
    2. **Combustible:** la empresa no tiene cobertura frente a subidas de precio [1].
    3. **Plantilla:** la mitad está sindicada, y el convenio vence en junio de 2025 [1].
