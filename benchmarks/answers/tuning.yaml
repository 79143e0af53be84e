# Correct answers with true citations, written and labelled by a language model. These are for tuning.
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
- question: Who pays for Medicaid?
  chunks: [medicaid.md#Financing, medicaid.md#Who qualifies]
  quotes: [The federal government and the states share the cost, never below 50%]
  answer: |
    Medicaid is **jointly funded** by Washington and the states [1].

    ### How the split works
    - The federal match (FMAP) is at least 50% everywhere [1].
    - Poorer states get a more generous match [1].
    - For expansion adults, the states pay just 10% [1].

    The expansion group consists of adults below age 65 earning no more than 138% FPL [2].
- question: How long does a Medicaid application take?
  chunks: [medicaid.md#Applying, medicaid.md#Appeals]
  quotes: ["within 45 days, or within 90 days when it is based on disability"]
  answer: |
    | Type of application | Decision due |
    |---|---|
    | Standard | 45 days [1] |
    | Disability-based | 90 days [1] |

    A few other things worth knowing:

    1. You can apply year-round [1].
    2. Bills from the previous 3 months may be paid retroactively, though not in every state [1].
    3. If you're turned down, you can request a fair hearing [2].
- question: Does Medicaid cover dental care?
  chunks: [medicaid.md#Benefits]
  quotes: ["which includes dental, vision and hearing care"]
  answer: |
    **It depends on your age.**

    **Under 21:** Yes. Dental care is guaranteed through EPSDT [1].

    **21 and older:** States aren't required to offer it [1]. Dental care for adults is optional, as are eyeglasses [1].

    Since most people are in managed care, your plan may want to approve treatment in advance [1].
- question: Can I give my house to my kids and then get Medicaid?
  chunks: [medicaid.md#Long-term care]
  quotes: [transfers made in the 60 months before the application, A gift in that look-back period delays coverage]
  answer: |
    That's risky. Most states examine transfers made in the 5 years before the application [1].

    - **Gift within the window:** your benefits start later [1].
    - **Gift six years earlier:** it falls outside the look-back period and does not delay coverage [1].

    Also be aware of *estate recovery*: the state must try to recoup nursing-home costs after you die, unless your husband or wife is still living [1].

    Consider talking to an elder-law attorney.
- question: I have both Medicare and Medicaid. Which pays first?
  chunks: [medicaid.md#People who also have Medicare, medicaid.md#Benefits]
  quotes: ["Medicare pays first, and Medicaid is the payer of last resort"]
  answer: |
    **Medicare pays first.** Medicaid pays last, picking up what remains [1].

    As a "dual eligible", you may also qualify for the QMB program, which takes care of:

    - premiums [1]
    - deductibles [1]
    - coinsurance [1]

    Doctors are barred from billing you for these amounts [1].
- question: Is Medicaid expansion mandatory?
  chunks: [medicaid.md#Who qualifies, medicaid.md#Financing]
  quotes: [made that expansion optional for the states]
  answer: |
    No, the expansion is not mandatory [1].

    ## Background
    The ACA originally extended coverage to low-income adults nationwide, but *NFIB v. Sebelius* (2012) left the choice to each state [1].

    ## Today
    A majority have opted in [1], encouraged by a 90/10 funding split [2].
- question: What is CHIP?
  chunks: [medicaid.md#Who qualifies]
  quotes: ["created in 1997, covers children whose families earn too much for Medicaid"]
  answer: |
    CHIP stands for the **Children's Health Insurance Program** [1].

    * *Established:* 1997 [1]
    * *For:* kids whose household income is over the Medicaid cutoff [1]

    Children in the lowest-income families get Medicaid itself, because states are obliged to cover them [1]. Hope that helps!
- question: My Medicaid plan denied a claim. What now?
  chunks: [medicaid.md#Appeals, prior-authorization.md#How a request works]
  quotes: [within 60 calendar days of the date on the denial notice]
  answer: |
    I'm sorry to hear that. Here's what to do:

    1. **Check the date on your letter.** The clock starts then [1].
    2. **Appeal to the plan** within 60 days [1].
    3. **Escalate.** If that fails, you're entitled to a state fair hearing [1].

    If it was a prior authorization that was refused, your doctor can also phone the plan's physician to argue the case [2].
- question: Which benefits must every state offer?
  chunks: [medicaid.md#Benefits]
  quotes: [Inpatient and outpatient hospital care, "No, but every state does"]
  answer: |
    ### Mandatory
    - Hospital care (inpatient & outpatient) [1]
    - Doctor visits, lab tests, X-rays [1]
    - Nursing homes [1]

    ### Optional
    - Prescription drugs, although all 50 states cover them in practice [1]
    - Adult dental and glasses [1]
- question: What is prior authorization?
  chunks: [prior-authorization.md#How a request works, prior-authorization.md#Where it applies]
  quotes: ["The plan approves the request, denies it or asks for more"]
  answer: |
    It's your insurer's sign-off before you get certain care.

    **The process**
    1. Your doctor submits the diagnosis, planned treatment and clinical notes [1].
    2. The insurer says yes, says no, or requests further information [1].
    3. A refusal can be discussed doctor-to-doctor [1].

    Emergency services never require prior authorization [2].
- question: How fast must a plan answer an urgent request?
  chunks: [prior-authorization.md#Deadlines for a decision, prior-authorization.md#The 2024 federal rule]
  quotes: ["Medicare Part D drug plans | 72 hours | 24 hours", urgent ones within 72 hours]
  answer: |
    Usually within **three days** [1].

    | Plan | Urgent | Standard |
    |---|---|---|
    | Medicare Advantage | 72 h | 14 days (7 from 2026) [1][2] |
    | Part D | 24 h | 72 h [1] |
    | Employer (ERISA) | 72 h | 15 days [1] |

    "Urgent" means that a delay might put your life or health in serious danger [1].
- question: What changes in 2026 for prior authorization?
  chunks: [prior-authorization.md#The 2024 federal rule, prior-authorization.md#Deadlines for a decision]
  quotes: [must decide standard requests within seven calendar days, The rule does not apply to drugs]
  answer: |
    ## CMS-0057-F

    **From 2026**
    - Standard decisions are due in one week, half of the 14 days that Medicare Advantage plans had before [1][2].
    - Every denial must be explained [1].
    - Approval statistics go public annually [1].

    **From 2027**
    - FHIR-based electronic submission [1]

    Drugs are excluded, and so are most employer plans [1].
- question: What is gold carding?
  chunks: [prior-authorization.md#Gold carding]
  quotes: [Some states exempt clinicians whose requests are nearly always granted]
  answer: |
    Think of it as a fast lane for trusted doctors [1].

    In **Texas** (2021), a physician who gets 9 out of 10 requests approved for a service can skip the process for it [1].

    *Example:* a physician with 95% of requests for a service approved no longer needs approval for that service [1], while one at 85% still does.

    Self-funded employer plans are unaffected [1].
- question: Will a new Medicare Advantage plan interrupt my treatment?
  chunks: [prior-authorization.md#Where it applies, prior-authorization.md#Appeals]
  quotes: [a transition period of at least 90 days]
  answer: |
    It shouldn't, at least not right away.

    > The new plan must allow a transition period of at least 90 days [1].

    During those three months you don't need a fresh approval [1]. Afterwards it may ask for one, and if it refuses, you have 65 days to request a reconsideration [2].
- question: Is it worth appealing a Medicare Advantage denial?
  chunks: [prior-authorization.md#Appeals]
  quotes: [most Medicare Advantage appeals succeed]
  answer: |
    Very likely, yes. The odds are in your favor [1].

    - **Deadline:** 65 calendar days [1]
    - **Automatic second look:** if the plan sticks to its decision, an independent reviewer gets the file without you doing anything [1]

    Most denials are not appealed, so many people miss out [1].
- question: What is step therapy?
  chunks: [prior-authorization.md#How a request works]
  quotes: [must try a cheaper drug before the plan will pay for a costlier one]
  answer: |
    **Step therapy** (sometimes called "fail first") makes you start with a less expensive medication [1].

    1. You try the low-cost option [1].
    2. Only then does insurance fund the pricier one [1].

    The plan will not pay for a costlier drug before the patient has tried the cheaper one [1].
- question: How long can I stay on COBRA?
  chunks: [private-insurance.md#Leaving a job]
  quotes: [for up to 18 months after losing a job, up to 36 months after a divorce]
  answer: |
    | Event | Who | Maximum |
    |---|---|---|
    | Layoff or reduced hours | Employee | 1.5 years [1] |
    | Divorce or death | Dependents | 3 years [1] |

    **Cost:** the whole premium plus a 2% fee [1]. On a $600 plan, you can be charged up to $612 [1].

    Employers with fewer than 20 employees are not subject to it [1].
- question: Which metal level should I choose?
  chunks: [private-insurance.md#Marketplace plans, private-insurance.md#Terms]
  quotes: [generally come only with Silver plans]
  answer: |
    I can't give personal advice, but here is how the levels compare [1]:

    - 🥉 **Bronze** – 60/40 split [1]
    - 🥈 **Silver** – 70/30 [1]
    - 🥇 **Gold** – 80/20 [1]
    - 💎 **Platinum** – 90/10 [1]

    If your income is modest, Silver is often the best deal because of cost-sharing reductions [1]. Whatever you pick, your yearly spending is capped at $9,200 [2].
- question: What is the difference between a copay and coinsurance?
  chunks: [private-insurance.md#Terms]
  quotes: ["A copayment is a fixed charge for a service, and coinsurance is a percentage of its cost"]
  answer: |
    - A **copay** is a flat amount, e.g. $25 a visit [1].
    - **Coinsurance** is a share of the bill, e.g. 20% [1].

    Both differ from the *deductible*, which you pay before coverage kicks in [1].

    For 2025, a family's out-of-pocket maximum is $18,400, twice the individual limit [1]. Premiums are extra [1].
- question: Can my 24-year-old stay on my plan?
  chunks: [private-insurance.md#Protections under the ACA]
  quotes: [until they turn 26]
  answer: |
    Yes. At 24, your child can stay on your plan for another 2 years [1].

    **Conditions**
    - Your plan has to offer dependent coverage [1].
    - Eligibility ends at the 26th birthday [1].

    After that, they can't be turned away or charged extra for any illness they already have [1].
- question: Am I protected from surprise ambulance bills?
  chunks: [private-insurance.md#Surprise bills]
  quotes: [It does not apply to ground ambulances]
  answer: |
    Only if you fly [1].

    **Protected (since Jan 2022)**
    - Air ambulances [1]
    - ER visits [1]
    - Out-of-network doctors at an in-network hospital, in most cases [1]

    **Not protected**
    - Ground ambulances [1]

    The No Surprises Act does apply to air ambulances, so you'd owe just your in-network share there [1].
- question: Is there still a penalty for being uninsured?
  chunks: [private-insurance.md#Protections under the ACA, private-insurance.md#Marketplace plans]
  quotes: [has been zero since 2019]
  answer: |
    There is no federal tax penalty for going without insurance [1]. It dropped to $0 in 2019 [1].

    However:
    - A handful of states levy their own [1].
    - You can't just buy a plan whenever you fall ill. Sign-up starts Nov 1, or after a qualifying life event [2].
- question: How do I appeal with a private insurer?
  chunks: [private-insurance.md#Appeals]
  quotes: [180 days from receiving a denial, whose decision binds the insurer]
  answer: |
    ### Stage 1 – Internal appeal
    File within six months (180 days) [1].

    ### Stage 2 – External review
    Available when the dispute is about medical judgment. You get 4 months to ask [1].

    The outside reviewer has the final word, and the company has to comply [1].
- question: I just got married. Can I buy a plan now?
  chunks: [private-insurance.md#Marketplace plans]
  quotes: ["opens a special enrollment period, which usually lasts 60 days"]
  answer: |
    Congratulations! Yes, a wedding counts as a qualifying event [1].

    - You typically have about two months to act [1].
    - Miss it, and you'll be waiting until November [1].

    One caveat: anyone who qualifies for full Medicaid is ineligible for the premium tax credit [1].
- question: What happens when a claim is submitted?
  chunks: [claimdesk/claims.py, claimdesk/config.py]
  quotes: ['return "duplicate"', MANUAL_REVIEW_CENTS = 1_000_000]
  answer: |
    `submit()` runs these checks in order [1]:

    1. **Validation** – rejects non-positive amounts and anything over a year old [1][2]
    2. **Duplicates** – same member, procedure and date [1]
    3. **Coverage** – returns `"denied"` if the member is inactive [1]
    4. **Size** – claims of $10,000 or more are held for a human [1][2]

    Everything else is forwarded to the insurer [1].
- question: How does claimdesk retry?
  chunks: [claimdesk/payer.py, claimdesk/config.py]
  quotes: ["RETRYABLE = {429, 502, 503}", PAYER_ATTEMPTS = 4]
  answer: |
    It makes up to **4 attempts** with exponential backoff [1][2].

    | Attempt | Wait afterwards |
    |---|---|
    | 1 | 0.5 s [1] |
    | 2 | 1 s [1] |
    | 3 | 2 s [1] |
    | 4 | 4 s [1] |

    Only HTTP 429, 502 and 503 are retried; a 500 is raised immediately [1]. Each call times out after 20 s [2].
- question: Is eligibility cached?
  chunks: [claimdesk/eligibility.py, claimdesk/config.py]
  quotes: [ELIGIBILITY_TTL_SECONDS = 3600, _answers.clear()]
  answer: |
    Yes, for **one hour** [2].

    - IDs are canonicalised first, so `ab-12` and `AB12` hit the same entry [1].
    - Negative results are remembered too [1].

    To reset it:

    ```python
    eligibility.flush()
    ```

    This is meant to be run after the nightly enrollment file [1].
- question: Does the audit log hide social security numbers?
  chunks: [claimdesk/audit.py]
  quotes: [BATCH_SIZE = 50, "def scrub(text: str) -> str:"]
  answer: |
    Mostly. `scrub()` masks all but the last four digits [1]:

    ```
    123-45-6789  ->  ***-**-6789
    ```

    **Limitations**
    - Numbers written without hyphens slip through [1].
    - Entries are buffered 50 at a time, so a crash could lose up to 49 [1].
- question: How much holiday do I get?
  chunks: [handbook.md#Leave]
  quotes: [25 days of paid leave a year, rising to 28 after five years' service]
  answer: |
    You get **25 days** (five weeks) a year if you're full-time [1].

    - After 5 years you gain 3 extra days [1].
    - Working three days a week, you accrue 15 days of paid leave a year [1].
    - You can roll over a maximum of 5, but use them by the end of March [1].

    Planning a three-week trip? A director has to sign it off [1].
- question: What do I do if I'm ill?
  chunks: [handbook.md#Sickness, handbook.md#Leave]
  quotes: ["by 9:30 am on the first day", longer than seven calendar days]
  answer: |
    1. Let your manager know before 09:30 [1].
    2. For a week or less, a doctor's note is not required [1].
    3. From day 8, get one from your GP [1].

    **Pay**

    | Weeks | Rate |
    |---|---|
    | 1–4 | 100% [1] |
    | 5–12 | 50% [1] |

    New starters still on probation get only the legal minimum [1].
- question: What can I claim for two nights in London?
  chunks: [handbook.md#Expenses]
  quotes: [£180 a night, £35 a day]
  answer: |
    Up to **£465** for a three-day, two-night trip:

    - Hotel: 2 × £180 = £360 [1]
    - Meals: £105 [1]

    If you drive, add £0.45 per mile [1]. Keep your receipts and submit within a month [1]. Wine with dinner is on you [1].
- question: Can I work from Spain for a month?
  chunks: [handbook.md#Remote work, handbook.md#Leave]
  quotes: [limited to 20 days a year and must be cleared with HR]
  answer: |
    Just about. The annual allowance for working abroad is 20 days, i.e. four working weeks [1].

    **Before you book**
    - Get HR's approval [1].
    - Raise the Tuesday office requirement with them [1].

    You could stretch the stay by adding vacation [2].
- question: Does the firm pay for my internet?
  chunks: [handbook.md#Remote work]
  quotes: [does not pay for broadband]
  answer: |
    No, your internet bill is your own responsibility [1].

    | Provided | Not provided |
    |---|---|
    | Laptop [1] | Broadband [1] |
    | Screen [1] | |

    The equipment is on loan. You're expected in the office at least two days a week [1].
- question: Can I fly business class?
  chunks: [handbook.md#Expenses]
  quotes: [Flights under six hours are booked in economy]
  answer: |
    Not on short trips: anything below 6 hours has to be economy [1].

    The handbook doesn't say which class applies to longer flights, so ask your manager.

    Other travel limits:
    - Accommodation outside the capital: £120 [1]
    - Speeding tickets: never refunded [1]
- question: What happens to leave I don't use?
  chunks: [handbook.md#Leave]
  quotes: [Up to five unused days may be carried over]
  answer: |
    Some of it carries forward, and the rest is lost [1].

    **Example:** suppose you have 8 unused days in December.

    - 5 days are carried over [1].
    - 3 unused days may not be carried over [1].

    Anything brought forward expires on March 31st [1].
- question: What is the late fee?
  chunks: [lease.md#Rent]
  quotes: [a late charge of 4% of the monthly rent]
  answer: |
    The late fee is **$74** (4% of $1,850) [1].

    - Rent is due on the 1st [1].
    - You effectively have a grace period through the 5th [1].
    - From the 6th, the Tenant shall pay $1,924 in total [1].

    See clause 4.2 [1].
- question: How much can my rent go up?
  chunks: [lease.md#Rent, lease.md#Termination]
  quotes: ["by no more than 3%, on sixty (60) days' written notice"]
  answer: |
    Under §4.3, increases are limited in three ways [1]:

    1. **Size:** 3% at most, or $55.50 [1]
    2. **Frequency:** once a year [1]
    3. **Warning:** two months, in writing [1]

    The highest possible new rent is therefore $1,905.50 per month [1]. If that's too much, and you're month-to-month, you can leave on 30 days' notice [2].
- question: How big is the deposit and when do I get it back?
  chunks: [lease.md#Deposit, lease.md#Rent]
  quotes: [one and a half months' rent, within twenty-one (21) days]
  answer: |
    **Amount:** 1.5 months' rent, which is $2,775 [1][2].

    **Refund:** within 3 weeks of moving out [1].

    **Deductions:** only for real damage. Ordinary scuffs and ageing don't count [1].

    Note that you can't use it to cover your last month [1].
- question: Can I have a cat?
  chunks: [lease.md#Use]
  quotes: [without the Landlord's written consent]
  answer: |
    Only with permission. An animal may be kept on the premises with the landlord's written consent [1].

    - Ask first, and get it on paper [1].
    - Guide dogs and similar are exempt [1].

    Other house rules: no subletting and no smoking inside [1].
- question: What if I move out early?
  chunks: [lease.md#Termination, lease.md#Rent]
  quotes: [owes a fee of two months' rent]
  answer: |
    ## Before 31 August 2025
    You'd owe a fee of **$3,700** [1][2].

    ## From September 2025
    The lease rolls over monthly, and a tenant who leaves then owes no fee [1]. Just give 30 days' notice [1].

    *This isn't legal advice.*
- question: Can the landlord come in unannounced?
  chunks: [lease.md#Use]
  quotes: [shall give 24 hours' notice before entering]
  answer: |
    Generally not [1].

    | Situation | Notice |
    |---|---|
    | Routine visit | One day [1] |
    | Burst pipe, fire, etc. | None [1] |

    In an emergency, the landlord need not give notice before entering [1].
- question: Summarise the lease.
  chunks: [lease.md#Rent, lease.md#Deposit, lease.md#Use, lease.md#Termination]
  quotes: ["$1,850 per month", The Tenant shall not sublet, "from September 1, 2024 to August 31, 2025"]
  answer: |
    # Lease summary

    - **Term:** 12 months from 9/1/2024 [4]
    - **Rent:** $1,850/month, or $22,200 a year [1]
    - **Security:** six weeks' rent or so, refundable [2]
    - **Restrictions:** pets by consent; subletting banned; smoke-free [3]
    - **Break fee:** 2 months [4]

    Overall, it's a fairly standard agreement.
- question: Does velorin work?
  chunks: [trial.md#Results, trial.md#Limitations]
  quotes: [fell by 4.1 with velorin and by 2.3 with placebo]
  answer: |
    Yes, modestly. Patients had nearly two fewer migraine days a month than on placebo [1].

    - **Responders:** 48% vs 27%, a gap of 21 points [1]
    - **Number needed to treat:** about 5 [1]
    - The result is very unlikely to be due to chance [1].

    It did not improve sleep [1], and we don't know how it stacks up against current treatments [2].
- question: What are the side effects of velorin?
  chunks: [trial.md#Safety, trial.md#Methods]
  quotes: [Nausea (12% vs. 5%), No deaths occurred]
  answer: |
    | Side effect | Velorin | Placebo |
    |---|---|---|
    | Feeling sick | 12% | 5% [1] |
    | Tiredness | 9% | 4% [1] |
    | Dropped out | 16 | 7 [1] |

    In all, 23 participants withdrew because of adverse events [1]. Nobody died [1]. Three people had reversible changes in liver tests [1].
- question: How was the trial designed?
  chunks: [trial.md#Methods]
  quotes: [We randomly assigned 640 adults]
  answer: |
    It was a **double-blind, placebo-controlled RCT** [1].

    - *Sample:* n = 640, with 320 adults assigned to each arm [1]
    - *Dose:* 50 mg/day [1]
    - *Duration:* roughly three months [1]
    - *Setting:* 22 Iberian centres [1]

    Children and the over-65s weren't enrolled [1].
- question: Can I take velorin while pregnant?
  chunks: [trial.md#Methods, trial.md#Safety]
  quotes: [Pregnant women and patients with liver disease were excluded]
  answer: |
    Its safety in pregnancy is untested, since pregnant women were not included in the trial [1].

    What is known from other adults:
    - Nausea was more than twice as common as on placebo [2].
    - Liver enzymes occasionally went up [2].

    Please speak to your doctor before taking it.
- question: How trustworthy is the study?
  chunks: [trial.md#Limitations, trial.md#Methods]
  quotes: [The manufacturer funded the study but had no role in the analysis]
  answer: |
    **Strengths**
    - Randomised and blinded [2]
    - Analysed independently of the sponsor [1]

    **Weaknesses**
    - Only 16% of participants were men [1]
    - No long-term follow-up [1]
    - No head-to-head comparison [1]
    - Paid for by the drug company [1]
- question: What was the placebo effect?
  chunks: [trial.md#Results]
  quotes: [by 2.3 with placebo]
  answer: |
    It was sizeable. Monthly migraine days fell by 2.3 with placebo [1].

    1. That's 56% of the drop seen on the real drug [1].
    2. More than a quarter of the placebo group halved their attacks [1].

    The drug's own contribution lies between 1.1 and 2.5 days [1].
- question: How do I make a basic loaf?
  chunks: [oven.md#Basic loaf]
  quotes: [500 g of strong white flour, it must not touch the water]
  answer: |
    ### Ingredients
    - 300ml warm water [1]
    - 1½ teaspoons salt [1]
    - 0.5 kg bread flour [1]
    - 7g yeast [1]

    ### Method
    1. Liquids go in first, then the dry ingredients [1].
    2. Keep the yeast dry [1].
    3. Run program 1, which takes 190 minutes [1].
    4. Resist cutting it for 20 min [1].

    Enjoy!
- question: Why did my bread collapse?
  chunks: [oven.md#Troubleshooting, oven.md#Basic loaf]
  quotes: [Too much water or yeast]
  answer: |
    A sunken top usually means the dough was too wet or over-leavened [1].

    **Try this:**
    - Measure carefully: 300 ml of water and 7 g of yeast [2].
    - Cut back slightly on one of them next time [1].

    If it comes out like a brick instead, buy fresh yeast [1].
- question: What does H:HH mean?
  chunks: [oven.md#Troubleshooting]
  quotes: [The machine is above 40 °C]
  answer: |
    `H:HH` is an overheating warning [1]. The machine is above 104 °F (40 °C) [1].

    1. Lift the lid [1].
    2. Give it a quarter of an hour [1].
    3. Start again.

    This tends to happen when you bake two loaves back to back.
- question: Can the pan go in the dishwasher?
  chunks: [oven.md#Care]
  quotes: [it is not dishwasher safe]
  answer: |
    **No.** Hand-wash only [1].

    **Do**
    - Disconnect the power first [1]
    - Soak a stuck paddle for 10 minutes [1]

    **Don't**
    - Immerse the base [1]
    - Put the pan in the dishwasher [1]

    The two-year warranty won't cover a damaged coating [1].
- question: Can I set it to bake overnight?
  chunks: [oven.md#Timer, oven.md#Basic loaf]
  quotes: [delayed by up to 13 hours]
  answer: |
    Yes, the delay timer goes up to 13 hours [1].

    For bread at 7:00, load it at 22:00 and have it start at 3:50 [1][2].

    > ⚠️ Skip recipes with dairy or eggs, which could spoil [1].

    You can use the timer with the basic loaf, as it has no perishables [1][2].
- question: What happens in a power cut?
  chunks: [oven.md#Timer]
  quotes: [the program resumes by itself]
  answer: |
    It depends on how long the outage lasts.

    - **Under 10 minutes:** baking picks up where it left off [1].
    - **Longer:** the manual doesn't promise that it will, so you may have to start over [1].

    After a power cut of 5 minutes, for instance, the program resumes by itself [1].
- question: How do I make a half-size loaf?
  chunks: [oven.md#Basic loaf]
  quotes: [Add 300 ml of lukewarm water]
  answer: |
    The manual only gives the full recipe, but halving it yields:

    | Ingredient | Full | Half |
    |---|---|---|
    | Water | 300 ml | 150 ml [1] |
    | Flour | 500 g | 250 g [1] |
    | Yeast | 7 g | 3.5 g [1] |

    Add 150 ml of lukewarm water first, and the yeast last [1].
- question: Was kostet der Bibliotheksausweis?
  chunks: [other-languages.md#Bibliothek]
  quotes: [Der Jahresausweis kostet 24 Euro]
  answer: |
    ## Preise pro Jahr

    - **Erwachsene:** 24 € [1]
    - **Studierende:** 12 € [1]
    - **Kinder bis 13:** kostenlos [1]

    Für Studierende kostet der Jahresausweis also 12 Euro [1]. Bei verspäteter Rückgabe fallen täglich 0,50 € je Buch an [1].
- question: Wie lange darf ich ein Buch behalten?
  chunks: [other-languages.md#Bibliothek]
  quotes: [vier Wochen ausgeliehen und zweimal verlängert]
  answer: |
    Die Leihfrist beträgt **28 Tage** [1].

    1. Sie können zweimal verlängern, insgesamt also auf bis zu zwölf Wochen [1].
    2. Vorgemerkte Bücher können nicht verlängert werden [1].

    Beachten Sie, dass am Montag Ruhetag ist [1].
- question: How much is the library's late fee?
  chunks: [other-languages.md#Bibliothek]
  quotes: [50 Cent pro Medium und Tag]
  answer: |
    The fine is **€0.50 per item per day** [1].

    - Two books returned a week late would cost €7 [1].
    - You can avoid it by renewing, unless someone has reserved the title [1].

    The library is shut on Mondays [1].
- question: 可以退货吗？
  chunks: [other-languages.md#退货]
  quotes: [七天内可以无理由退货]
  answer: |
    可以，**签收后7天内**均可申请[1]。

    ### 条件
    - 商品完好无损[1]
    - 定制商品、生鲜除外[1]

    ### 运费
    - 质量问题：商家承担[1]
    - 非质量问题：买家承担[1]

    退款会在3个工作日内到账[1]。
- question: 会员有什么好处？
  chunks: [other-languages.md#会员, other-languages.md#退货]
  quotes: [会员购物享受九五折]
  answer: |
    会员年费198元，平均每月16.5元[1]。

    | 权益 | 内容 |
    |---|---|
    | 折扣 | 优惠5%[1] |
    | 免运费券 | 每年48张[1] |
    | 积分 | 1000积分可抵10元[1] |

    积分24个月后过期[1]。
- question: 生鲜能退吗？
  chunks: [other-languages.md#退货]
  quotes: [定制商品和生鲜食品不支持退货]
  answer: |
    **不能。** 生鲜食品不在退货范围内[1]。

    1. 定制商品同样不可退[1]。
    2. 其他商品支持退货，期限为一周[1]。

    希望对您有帮助！
- question: What is the shop's return policy?
  chunks: [other-languages.md#退货, other-languages.md#会员]
  quotes: [退款将在收到退货后三个工作日内原路退回]
  answer: |
    You can return items for any reason within **7 days** of delivery [1].

    - Custom-made goods and fresh food are excluded [1].
    - The seller pays shipping only for faulty products [1].
    - Refunds take up to three business days [1].

    Members get four free-shipping vouchers a month [2].
- question: Combien de jours de congé ai-je ?
  chunks: [handbook.md#Leave]
  quotes: [25 days of paid leave a year]
  answer: |
    Vous avez droit à **25 jours** de congés payés par an [1].

    - Après cinq ans d'ancienneté : 28 jours [1]
    - Report possible : 5 jours au maximum, jusqu'au 31 mars [1]

    Les salariés à temps partiel en bénéficient au prorata [1].
- question: ¿Puedo subarrendar el piso?
  chunks: [lease.md#Use, lease.md#Termination]
  quotes: [The Tenant shall not sublet]
  answer: |
    **No.** La cláusula 7.2 lo prohíbe expresamente [1].

    Si necesita irse:
    1. Antes de que venza el contrato, pagará dos meses de alquiler [2].
    2. Después, basta con avisar con 30 días de antelación [2].
- question: Compare appeal deadlines across programs.
  chunks: [medicaid.md#Appeals, prior-authorization.md#Appeals, private-insurance.md#Appeals]
  quotes: [within 60 calendar days, has 65 calendar days, has 180 days]
  answer: |
    | Coverage | Time to appeal | Counted from |
    |---|---|---|
    | Medicaid managed care | 60 days [1] | Notice date |
    | Medicare Advantage | 65 days [2] | Notice date |
    | Private | 180 days [3] | Receipt |

    Private plans are the most generous, allowing three times as long as Medicaid [1][3]. In each case the first step is with the plan itself [1][2][3].
- question: Can someone on Medicaid get a Marketplace subsidy?
  chunks: [private-insurance.md#Marketplace plans, medicaid.md#Who qualifies, medicaid.md#Applying]
  quotes: [cannot get a premium tax credit]
  answer: |
    No. Being eligible for full Medicaid rules out the premium tax credit [1].

    In an expansion state, that generally means:
    - **At or below 138% of poverty:** Medicaid [2]
    - **Above it:** Marketplace, possibly subsidised [1]

    Unlike the Marketplace, Medicaid takes applications all year [3].

    **References**
    - [1] private-insurance.md
    - [2] medicaid.md
- question: I'm on probation and off sick. Do I get full pay?
  chunks: [handbook.md#Sickness]
  quotes: [Staff on probation receive statutory pay only]
  answer: |
    Unfortunately not. The firm does not pay full salary to staff on probation [1].

    - **Now:** statutory sick pay [1]
    - **Once you've passed:** a month on full pay, then two on half [1]

    Remember to call in on the first morning [1]. Get well soon!
- question: When is a claim too old for claimdesk?
  chunks: [claimdesk/config.py, claimdesk/claims.py]
  quotes: [FILING_LIMIT_DAYS = 365, past the filing limit]
  answer: |
    The filing limit is **one year** from the date of service [1][2].

    - Day 365 is still accepted, because the comparison is strict [2].
    - On day 366 you get `ValueError("past the filing limit")` [2].

    To change it, edit `FILING_LIMIT_DAYS` in `config.py` [1].
- question: Why does the lease allow smoking on the balcony?
  chunks: [lease.md#Use]
  quotes: [Smoking is prohibited indoors]
  answer: |
    Because the ban in clause 7.3 is limited to the inside of the home [1].

    - Smoking is not allowed indoors [1].
    - Outdoor areas aren't mentioned, so nothing forbids it there [1].

    Your building may have separate rules.
- question: How many people finished the trial without side effects making them stop?
  chunks: [trial.md#Safety, trial.md#Methods]
  quotes: [Sixteen participants on velorin and seven on placebo withdrew]
  answer: |
    The paper doesn't give that figure directly, but it can be calculated:

    - Enrolled: 640 [2]
    - Left over side effects: 16 + 7 = 23 [1]

    So **617 participants** (96%) did not withdraw because of adverse events [1][2]. Some may have left for other reasons.
- question: My train was 75 minutes late. What do I get?
  chunks: [rail.md#Delays, rail.md#Tickets]
  quotes: ["from 60 minutes, 50%", Claims must reach us within 28 days]
  answer: |
    A 75-minute delay earns you **half your fare** back [1].

    ### How to claim
    1. Apply within four weeks [1].
    2. Choose cash or a voucher [1].
    3. Expect payment in about two weeks [1].

    On an €80 ticket, that's a refund of €40 [1].
- question: Explain the delay compensation scheme.
  chunks: [rail.md#Delays]
  quotes: [we refund 25% of the fare, No compensation is due for delays announced before]
  answer: |
    | Delay | Refund |
    |---|---|
    | Under 30 min | Nothing [1] |
    | 30–59 min | 25% [1] |
    | 1–2 hours | 50% [1] |
    | 2 hours or more | 100% [1] |

    **Exception:** you get nothing if you were warned of the disruption prior to purchase [1].
- question: Saver or Flex?
  chunks: [rail.md#Tickets]
  quotes: [can be changed for a fee of €12, fully refundable until departure]
  answer: |
    It comes down to how sure you are of your plans.

    **Saver**
    - Tied to one specific service [1]
    - Non-refundable [1]
    - €12 to rebook [1]

    **Flex**
    - Money back any time before the train leaves [1]

    Flex tickets can be refunded, whereas Saver tickets cannot [1].
- question: Is the Railcard worth it?
  chunks: [rail.md#Tickets, rail.md#Delays]
  quotes: [A Railcard costs €45 a year]
  answer: |
    The Railcard gives **33% off** off-peak travel for €45 annually [1].

    - It pays for itself once you spend €135 a year [1].
    - That works out at €3.75 a month [1].
    - Rush-hour trips aren't discounted [1].

    So for regular leisure travellers, yes.
- question: Do my kids need tickets? They are 3 and 9.
  chunks: [rail.md#Tickets]
  quotes: [Children aged 4 to 15 pay half]
  answer: |
    Only the older one does.

    * Your **3-year-old** travels free, but has to sit on your lap [1].
    * Your **9-year-old** pays 50% of the adult price [1].

    From age 16 the full fare applies [1].
- question: Can I bring my bike?
  chunks: [rail.md#Luggage]
  quotes: ["Bicycles need a reservation (€6), unless folded"]
  answer: |
    Yes.

    - **Regular bike:** book a space for €6 [1].
    - **Folding bike:** folded bicycles do not need a reservation [1].
    - **E-scooter:** not permitted, for safety reasons [1].

    You can also carry 46 kg of baggage, split across two suitcases [1].
- question: What does it cost to take a Labrador?
  chunks: [rail.md#Luggage, rail.md#Tickets]
  quotes: [larger dogs pay the child fare]
  answer: |
    A Labrador is too big for a carrier, so it doesn't ride free [1].

    1. Large dogs are charged as children [1].
    2. Children pay half [2].

    **Bottom line:** 50% of an adult ticket [1][2].
- question: Kann ich ein Saver-Ticket stornieren?
  chunks: [rail.md#Tickets]
  quotes: [cannot be refunded]
  answer: |
    **Nein**, Saver-Tickets werden nicht erstattet [1].

    - Umbuchen ist gegen 12 € Gebühr möglich [1].
    - Es gilt Zugbindung [1].

    Wer flexibel bleiben möchte, nimmt besser ein Flex-Ticket [1].
- question: We were 20 minutes late. Can I claim?
  chunks: [rail.md#Delays]
  quotes: [If you arrive 30 to 59 minutes late]
  answer: |
    Unfortunately, no. If you arrive 20 minutes late, no refund is due [1].

    - The threshold is half an hour [1].
    - What counts is your arrival time, not departure [1].

    Had it been ten minutes longer, you'd have received a quarter of the price [1].
- question: Give me an overview of the Ansa mission.
  chunks: [moon.md#Mission, moon.md#Findings, moon.md#End]
  quotes: [launched from Kourou on 9 March 2011, Glycine was detected in the dust]
  answer: |
    # Ansa (2011–2018)

    Ansa was a multinational spacecraft sent to study comet Veld-Okada [1].

    ## Key facts
    - **Launch:** March 9, 2011, French Guiana [1]
    - **Cruise:** 5 years 8 months [1]
    - **Budget:** €780M [1]

    ## Legacy
    It found an amino acid [2] and ended with a planned impact [3].
- question: Did comets bring Earth's water?
  chunks: [moon.md#Findings]
  quotes: [three times as much deuterium as Earth's oceans]
  answer: |
    Probably not, at least not this type of comet [1].

    **The evidence**
    - Seawater has only a third of the comet's deuterium [1].
    - If such bodies had filled the oceans, the ratios ought to match [1].

    Other families of comet aren't ruled out by this result.
- question: What happened to the lander?
  chunks: [moon.md#End, moon.md#Mission]
  quotes: [its battery ran out after 57 hours]
  answer: |
    The landing didn't go to plan.

    1. It touched down three times in all [1].
    2. It ended up somewhere dark [1].
    3. Unable to recharge, it fell silent after about 2.4 days [1].

    The orbiter did much better, outliving its design by 10 months [1].
- question: How heavy was Ansa without fuel?
  chunks: [moon.md#Mission]
  quotes: ["It weighed 1,340 kg, of which 610 kg was propellant"]
  answer: |
    Without propellant it weighed **730 kg** [1].

    | | Mass | Share |
    |---|---|---|
    | Fuel | 610 kg | 46% [1] |
    | Spacecraft | 730 kg | 54% [1] |
    | Total | 1.34 t | [1] |
- question: Who was in charge when Ansa arrived?
  chunks: [moon.md#Mission]
  quotes: [by Tomas Reyl afterwards]
  answer: |
    **Tomas Reyl.** The mission was led by Tomas Reyl in 2016, when it reached the comet [1].

    - Up to 2014: Ingrid Halvorsen, who oversaw the launch [1]
    - From 2014: Reyl [1]

    He had therefore been in the job for about two years.
- question: What is the comet like?
  chunks: [moon.md#Findings]
  quotes: [has a density of 0.5 g/cm³, No magnetic field was found]
  answer: |
    Small and fluffy [1].

    - **Size:** roughly 2.4 miles end to end [1]
    - **Density:** 500 kg/m³, so it would float [1]
    - **Interior:** highly porous [1]
    - **Magnetism:** none [1]

    Organic molecules are present in its dust [1].
- question: Why was the orbiter destroyed?
  chunks: [moon.md#End]
  quotes: [when sunlight became too weak to power it]
  answer: |
    It wasn't an accident. Controllers steered it into the surface on purpose in Sept. 2018 [1].

    > The reason: there was no longer enough sunlight to run it [1].

    By then the orbiter had worked for 22 months, nearly double what was planned [1].
- question: How much did each country pay for Ansa?
  chunks: [moon.md#Mission]
  quotes: ["780 million euros, shared by eleven countries"]
  answer: |
    On average, the mission cost each country about 71 million euros [1].

    - Total: €0.78 billion [1]
    - Partners: 11 [1]

    The source doesn't give the actual split, which was probably uneven.
- question: Ansa 探测器有什么发现？
  chunks: [moon.md#Findings, moon.md#End]
  quotes: [Glycine was detected in the dust]
  answer: |
    ### 主要发现

    1. 彗核长约3.8公里，内部大多是空隙[1]。
    2. 氘含量是地球海水的三倍[1]。
    3. 尘埃中含有甘氨酸[1]。

    轨道器共工作了22个月[2]。
- question: What route did Ansa take?
  chunks: [moon.md#Mission]
  quotes: [two flybys of Earth and one of Mars]
  answer: |
    It took an indirect path with three gravity assists [1]:

    - Earth ×2 [1]
    - Mars ×1 [1]

    Ansa left Kourou in 2011 and arrived in late 2016, so the trip lasted more than five years [1].
- question: Which Pictor plan do I need for 30,000 images a month?
  chunks: [api.md#Limits]
  quotes: [billed $0.004 an image]
  answer: |
    **Team** is the cheapest way.

    - It includes 20k images for $49 [1].
    - The other 10,000 images are billed at $40 [1].
    - Your monthly price: **$89**, against $299 for Scale [1].

    Scale only wins beyond roughly 82,500 images [1].
- question: What are Pictor's rate limits?
  chunks: [api.md#Limits, api.md#Authentication]
  quotes: [Requests a minute]
  answer: |
    They vary by tier [1]:

    | Tier | Per minute | Per second |
    |---|---|---|
    | Free | 10 | 0.17 [1] |
    | Team | 120 | 2 [1] |
    | Scale | 600 | 10 [1] |

    The Scale plan allows 10 requests a second [1].
- question: How do I authenticate?
  chunks: [api.md#Authentication]
  quotes: [Send the key in the `X-Pictor-Key` header]
  answer: |
    Pass your API key as a request header [1]:

    ```bash
    curl -H "X-Pictor-Key: $KEY" https://pictor.example/v1/images
    ```

    **Gotchas**
    - Don't put the key in the query string [1].
    - Copy it straight away, since you won't be able to view it again [1].
- question: Can I rotate keys without downtime?
  chunks: [api.md#Authentication]
  quotes: [the old key keeps working for 48 hours]
  answer: |
    Yes, there's a two-day overlap [1].

    1. Generate the replacement (limit: 5 per project) [1].
    2. Roll it out to your servers.
    3. After 48 hours, the old key no longer works [1].

    No requests need fail in between.
- question: Does Pictor train on my photos?
  chunks: [api.md#Uploads]
  quotes: [are never used for training]
  answer: |
    **No.** Your uploads aren't used to train models [1].

    Other privacy points:
    - 🗑️ Files are deleted after a month [1].
    - 📍 Location tags and camera info are removed by default [1].
    - 🇪🇺 Hosting is in Germany [1].
- question: Which formats can I upload?
  chunks: [api.md#Uploads, api.md#Limits]
  quotes: ["JPEG, PNG and WebP files of up to 25 MB"]
  answer: |
    ### Supported
    - JPG [1]
    - PNG [1]
    - WebP [1]

    ### Unsupported
    - Animated GIFs [1]

    Files of more than 25 MB are not accepted, so a 40 MB scan would have to be compressed first [1].
- question: Why am I getting a 402?
  chunks: [api.md#Limits]
  quotes: [the Free plan gets HTTP 402]
  answer: |
    You've used up the 500 images included with the free tier [1].

    **Options**
    1. Wait for next month.
    2. Upgrade. Paid plans do not get HTTP 402; they pay 0.4 cents per extra image instead [1].

    Team starts at $49 [1].
- question: What does Team cost per year?
  chunks: [api.md#Limits]
  quotes: [Paying yearly saves 15%]
  answer: |
    - **Billed monthly:** $49 × 12 = $588 [1]
    - **Billed annually:** $499.80 [1]

    Paying yearly saves $88.20 [1]. For that you get 240,000 images over the year [1].
- question: How do I keep EXIF data?
  chunks: [api.md#Uploads]
  quotes: [EXIF data is stripped unless `keep_metadata` is true]
  answer: |
    Set the flag in your request [1]:

    ```json
    {"keep_metadata": true}
    ```

    - With it, EXIF data is not stripped [1].
    - Without it, EXIF data is stripped [1].

    Bear in mind that this can reveal where a picture was taken.
- question: Does Team include single sign-on?
  chunks: [api.md#Authentication, api.md#Limits]
  quotes: [SSO is offered on Scale only]
  answer: |
    No. SSO is not offered on Team [1].

    | Plan | SSO | Price |
    |---|---|---|
    | Free | ✗ | $0 [2] |
    | Team | ✗ | $49 [2] |
    | Scale | ✓ [1] | $299 [2] |

    Moving up adds $250 a month [2].
- question: How do I grow tomatoes?
  chunks: [garden.md#Tomatoes]
  quotes: [Sow indoors in March, Feed weekly with potash]
  answer: |
    ## Tomato calendar

    **March** – Start seeds inside, half a centimetre down, at around 68 °F [1].

    **Late May** – Transplant 18 inches apart when the nights are safely above freezing [1].

    **Summer** – Give a high-potassium fertiliser every 7 days [1]. Keep the foliage dry to prevent disease [1].
- question: Should I pinch out side shoots?
  chunks: [garden.md#Tomatoes]
  quotes: [Cordon varieties need their side shoots removed]
  answer: |
    That depends on the type:

    - **Cordon (indeterminate):** yes [1]
    - **Bush (determinate):** no [1]

    Bush varieties do not need their side shoots removed, so just leave them be [1]. The seed packet will tell you which you have.
- question: Is a half plot good value?
  chunks: [garden.md#Rules]
  quotes: [a half plot for £36]
  answer: |
    It's cheaper overall but dearer by area [1].

    | | Area | Rent | Per m² |
    |---|---|---|---|
    | Full | 250 m² | £64 | 26p [1] |
    | Half | 125 m² | £36 | 29p [1] |

    A half plot of 125 square metres rents for £36 a year [1].
- question: Can I keep chickens?
  chunks: [garden.md#Rules]
  quotes: ["Hens may be kept, but cockerels may not"]
  answer: |
    Yes, **females only** [1].

    - Roosters are forbidden [1].
    - You mustn't sell the eggs [1].
    - 75% of the ground still has to be under crops, which limits the size of the run [1].
- question: Can I have a bonfire in June?
  chunks: [garden.md#Rules, garden.md#Minutes]
  quotes: [from November to February only]
  answer: |
    No. Bonfires are not allowed in June [1].

    They're restricted to four months:
    - November [1]
    - December [1]
    - January [1]
    - February [1]

    Bonfires are not allowed from March to October, so compost your waste or save it for winter [1].
- question: What was decided at the January meeting?
  chunks: [garden.md#Minutes]
  quotes: [carried by 19 votes to 9, A motion to ban hosepipes was defeated]
  answer: |
    **Decisions**
    1. ✅ Composting toilet: approved 19–9, with three of those present not voting [1]
    2. ❌ Hosepipe ban: the motion was not carried [1]

    **Finances**
    The treasurer reported a surplus of £640 [1].
- question: How long is the wait for a plot?
  chunks: [garden.md#Minutes, garden.md#Rules]
  quotes: [The waiting list stands at 42]
  answer: |
    Expect roughly **six years** [1].

    - People ahead of you: 42 [1]
    - Turnover: ~7 annually [1]

    This is only an estimate. When your turn comes, you'll pay each October [2].
- question: Quelles sont les règles du jardin ?
  chunks: [garden.md#Jardin]
  quotes: [Les pesticides sont interdits]
  answer: |
    Voici l'essentiel :

    - **Tarif :** 30 € par an, soit 2,50 € par mois [1]
    - **Horaires :** 12 heures par jour, du mardi au dimanche [1]
    - **Produits chimiques :** les pesticides ne sont pas autorisés [1]

    Le jardin n'est pas ouvert le lundi [1].
- question: When is the French garden open?
  chunks: [garden.md#Jardin]
  quotes: ["ouvert de 8 h à 20 h, sauf le lundi"]
  answer: |
    It's open **8 am – 8 pm, Tuesday to Sunday** [1].

    Also note:
    - Membership is €30 a year [1].
    - Everyone helps out on two communal work days [1].
- question: Is the society in good financial shape?
  chunks: [garden.md#Minutes]
  quotes: ["income of £5,120 and spending of £4,480"]
  answer: |
    It appears so. It took in more than it paid out [1].

    - Income: £5,120 [1]
    - Outgoings: £4,480 (87.5% of income) [1]

    Demand is healthy as well, with dozens queueing to join [1]. The minutes don't mention reserves.
- question: What could get me thrown off my plot?
  chunks: [garden.md#Rules]
  quotes: [At least three quarters of a plot must be cultivated, Produce must not be sold]
  answer: |
    The notes don't list penalties, but these would break the rules:

    1. Leaving more than a quarter of it uncultivated [1]
    2. Keeping a cockerel [1]
    3. Lighting fires in summer [1]
    4. Selling produce [1]
    5. Missing the October 1 payment [1]
- question: Why do my tomatoes get blight?
  chunks: [garden.md#Tomatoes]
  quotes: [Water the soil and not the leaves]
  answer: |
    Wet foliage is the likeliest culprit [1].

    **What to change**
    - Don't water the leaves [1].
    - Aim the can at the base of the plant [1].
    - Leave 0.45 m between plants so that air can circulate [1].
- question: Summarise the luggage rules.
  chunks: [rail.md#Luggage]
  quotes: [two cases of up to 23 kg each, Electric scooters are banned]
  answer: |
    | Item | Allowed? | Charge |
    |---|---|---|
    | Suitcases | 2 × 23 kg (50 lb) | – [1] |
    | Bicycle | With booking | €6 [1] |
    | Cat in a basket | Yes | None [1] |
    | Electric scooter | No | n/a [1] |

    A couple may bring four cases between them [1].
- question: How quickly are delay claims paid?
  chunks: [rail.md#Delays]
  quotes: [We pay within ten working days]
  answer: |
    Coastline Rail pays within 10 business days [1].

    **Timeline**
    - Day 0: your journey
    - By day 28: the claim must be in [1]
    - Up to a fortnight later: the money arrives [1]

    Late submissions won't be considered [1].
- question: Compare Free and Scale.
  chunks: [api.md#Limits, api.md#Authentication, api.md#Uploads]
  quotes: ["Scale | $299 | 250,000 | 600"]
  answer: |
    ### Free
    Fine for experiments: 500 images and 10 calls a minute at no cost [1].

    ### Scale
    - 500× the volume [1]
    - 60× the throughput [1]
    - Enterprise login [2]

    Both have the same file size cap [3].
- question: Was Ansa a success?
  chunks: [moon.md#End, moon.md#Findings, moon.md#Mission]
  quotes: [planned to work for 12 months but lasted 22]
  answer: |
    Largely, yes.

    **Went well**
    - Arrived safely after a long cruise [3]
    - Ran 83% longer than intended [1]
    - Detected a building block of proteins [2]

    **Went badly**
    - The lander survived less than three days [1]
- question: ¿Cuánto equipaje puedo llevar?
  chunks: [rail.md#Luggage]
  quotes: [Each passenger may bring two cases]
  answer: |
    Puede llevar **dos maletas** de hasta 23 kg cada una [1].

    - Bicicletas: con reserva, 6 € [1]
    - Patinetes eléctricos: prohibidos [1]
    - Mascotas pequeñas: gratis, en transportín [1]
- question: Is it safe to lose my API key?
  chunks: [api.md#Authentication]
  quotes: [A key is shown only once]
  answer: |
    You can't look it up again, but you can replace it [1].

    1. Rotate the key [1].
    2. Update your applications.

    **If it was stolen**, be aware that the thief could go on using it for two more days [1].
- question: When do I sow and plant tomatoes, and how far apart?
  chunks: [garden.md#Tomatoes, garden.md#Rules]
  quotes: ["Plant out in late May, 45 cm apart"]
  answer: |
    - **Sow:** March, on a warm windowsill [1]
    - **Plant out:** some 8–10 weeks later, towards the end of May [1]
    - **Spacing:** 45 cm [1]

    Do not plant out before the frosts are over [1]. A 4.5 m row holds about ten plants.
- question: Can I change a Saver ticket twice?
  chunks: [rail.md#Tickets]
  quotes: [can be changed for a fee of €12]
  answer: |
    The conditions set no limit on the number of changes [1].

    - One change: €12 [1]
    - Two changes: presumably €24 [1]

    If you expect to move your trip often, a Flex ticket may be the safer buy, as you can cancel it for nothing [1].
- question: Where is my data and for how long?
  chunks: [api.md#Uploads]
  quotes: [Data is stored in Frankfurt, Originals are erased after 30 days]
  answer: |
    **Where:** Frankfurt, so inside the EU [1].

    **How long:** originals are kept for 30 days [1].

    Originals are not kept after that, so hold on to your own copies [1]. The documentation doesn't cover backups.
- question: What will a hospital stay cost me under Medicare?
  chunks: [medicare.md#What people pay, medicare.md#The four parts]
  quotes: ["Part A deductible, for each benefit period | $1,676"]
  answer: |
    Inpatient care falls under **Part A** [2].

    - You pay a deductible of $1,676 per benefit period, not per year [1].
    - Two separate benefit periods would mean $3,352 [1].
    - Doctors' fees go through Part B, where you owe one fifth of the bill [1][2].

    A Medigap policy can soften these costs [1].
- question: I'm 66 and still working. Do I need Part B yet?
  chunks: [medicare.md#Enrollment, private-insurance.md#Leaving a job]
  quotes: [has eight months to sign up for Part B, COBRA does not count as coverage through current employment]
  answer: |
    Not while you're on your employer's group plan [1].

    ### When you retire
    1. An 8-month window opens [1].
    2. Enroll inside it to avoid a lifelong surcharge [1].

    **Careful:** taking COBRA won't buy you more time [2].
- question: Do richer people pay more for Medicare?
  chunks: [medicare.md#What people pay]
  quotes: [People with higher incomes pay a surcharge]
  answer: |
    Yes. High earners pay extra for both medical and drug coverage [1].

    | Item | Standard | High income |
    |---|---|---|
    | Part B | $185 a month ($2,220 a year) | + surcharge [1] |
    | Part D | Plan premium | + surcharge [1] |

    The thresholds aren't listed in the material I have.
- question: I was under observation for four days. Is rehab covered?
  chunks: [medicare.md#Nursing care]
  quotes: [Time under observation does not count]
  answer: |
    Probably not [1].

    - Coverage normally requires three days as an admitted **inpatient** [1].
    - Your four days under observation do not count [1].

    Ask the hospital to confirm your status. Had you been admitted, Part A would cover up to 100 days [1].
- question: Is my fitness app covered by HIPAA?
  chunks: [hipaa.md#Who must comply]
  quotes: [most consumer fitness apps are not covered]
  answer: |
    Most likely not [1].

    HIPAA reaches only:
    1. Insurers [1]
    2. Clearinghouses [1]
    3. Providers that transact electronically [1]
    4. Their contractors [1]

    A fitness app would be covered if it handled PHI on behalf of one of these [1].
- question: We lost an encrypted laptop. Must we report it?
  chunks: [hipaa.md#Breaches]
  quotes: [The loss of properly encrypted data needs no notice]
  answer: |
    **No**, as long as the key wasn't lost with it [1].

    If the key is not safe, the loss does need notice [1]:
    - Patients: within two months [1]
    - HHS: immediately for 500+, otherwise in an annual log [1]
- question: Can I sue under HIPAA?
  chunks: [hipaa.md#Enforcement]
  quotes: [no private right to sue, within 180 days of learning of the violation]
  answer: |
    No. The statute doesn't let individuals bring lawsuits [1].

    **What you can do**
    - Complain to the Office for Civil Rights [1].
    - Do so within half a year of finding out [1].

    The regulator can impose fines on a four-level scale [1].
- question: When does data stop being PHI?
  chunks: [hipaa.md#The Privacy Rule]
  quotes: [removes 18 kinds of identifier, 50 years after a person's death]
  answer: |
    In two situations:

    1. **It's anonymised**, either by a statistician's sign-off or by stripping 18 identifiers [1].
    2. **Half a century has passed** since the person died [1].

    For someone who died in 1990, protection ends in 2040 [1].
- question: What is Norvale's share count?
  chunks: [annual-report.md#Results, annual-report.md#Debt and dividend]
  quotes: [$1.27 per diluted share]
  answer: |
    It isn't stated outright, but it's about **15 million** diluted shares [1].

    - Net income: $19.1M [1]
    - ÷ EPS of $1.27 [1]

    At 8 cents each, the dividend costs around $1.2 million a quarter [2].
- question: Why did Norvale's profit fall?
  chunks: [annual-report.md#Results, annual-report.md#Risks]
  quotes: [mainly because of diesel prices, closing the Tacoma depot]
  answer: |
    Two things squeezed earnings despite higher sales [1]:

    1. **Fuel.** Diesel got pricier, and the company has no hedges [1][2].
    2. **Restructuring.** Shutting Tacoma cost $4.2M [1].

    Operating income was $33.9 million in 2022, so the charge explains about three quarters of the drop [1].
- question: How big is Norvale's rail business?
  chunks: [annual-report.md#Segments, annual-report.md#Results]
  quotes: ["Rail | 98.7 | 84.1"]
  answer: |
    Rail is the second-largest segment [1].

    - **2023:** $98.7 million [1]
    - **Change:** +$14.6 million [1]
    - **Share of group:** 24% [1][2]

    Rail revenue for fiscal 2022 was $84.1 million [1].
- question: Is Norvale's workforce unionised?
  chunks: [annual-report.md#Risks]
  quotes: ["About 1,150 of our 2,300 employees belong to a union"]
  answer: |
    Half of it is [1].

    - Headcount: 2,300 [1]
    - Union members: ~1,150 [1]

    The other 1,150 employees do not belong to a union [1]. Contract talks are due by mid-2025 [1].
- question: What port does Larkq use?
  chunks: [queue-manual.md#Install]
  quotes: [listens on port 7410 by default]
  answer: |
    **7410**, unless you override it [1].

    To check:

    ```sh
    ss -ltn | grep 7410
    ```

    - Open that port in your firewall [1].
    - Allow at least 0.5 GB of RAM for the process [1].
- question: How long until a failing message is dead-lettered?
  chunks: [queue-manual.md#Delivery]
  quotes: ["within 30s is sent again, up to 5 times"]
  answer: |
    About **3 minutes** [1].

    1. First delivery, then a 30-second wait [1]
    2. Five redeliveries, 30 seconds apart [1]

    So the message is sent 6 times altogether before it moves to the dead-letter topic [1].
- question: Can I roll back a Larkq upgrade?
  chunks: [queue-manual.md#Upgrading]
  quotes: [Downgrades are not possible after that]
  answer: |
    Not once you've migrated to the 3.x format [1].

    **Safer approach**
    - Snapshot the data directory first.
    - Do the followers before the leader [1].
    - Do not run `larkq migrate` on a live cluster [1].
- question: What should I do about E101?
  chunks: [queue-manual.md#Errors, queue-manual.md#Retention]
  quotes: [Free space or lower retention]
  answer: |
    `E101` signals that the disk has filled up [1].

    **Fixes**
    1. Delete other files or enlarge the volume [1].
    2. Reduce `retention.hours` from 168 to, say, 48 [2].

    Remember that whatever gets purged is gone for good [2].
- question: How long did the canal operate?
  chunks: [canal.md#Building, canal.md#Decline]
  quotes: [opened on 12 May 1799, through traffic ceased]
  answer: |
    As a through route, for **112 years** [1][2].

    | Event | Year |
    |---|---|
    | Opening | 1799 [1] |
    | Tunnel collapse | 1911 [2] |
    | Abandonment | 1944 [2] |

    It lingered on paper for another 33 years [2].
- question: What did the railway do to the canal?
  chunks: [canal.md#Decline, canal.md#Trade]
  quotes: [It raised the tolls and neglected dredging]
  answer: |
    It bought its rival and ran it down [1].

    - Charges went up [1].
    - The channel was not dredged [1].

    Traffic had already peaked in 1838, eight years before the trains came [1][2].
- question: Why is Harrow Tunnel shut?
  chunks: [canal.md#Restoration, canal.md#Decline]
  quotes: [a protected roost for bats]
  answer: |
    For two reasons, one old and one new:

    1. A section caved in before the First World War [2].
    2. Wildlife law now protects the bats that moved in [1].

    You can still walk the full towpath [1].
- question: Did Josiah Thorne finish the canal?
  chunks: [canal.md#Building]
  quotes: [who died in 1796]
  answer: |
    No. Thorne died three years before the canal opened [1].

    - He led the works for about four years [1].
    - His deputy, Edmund Rake, saw them through [1].

    The finished line averaged one lock every 1.3 miles [1].
- question: Does Medicaid pay old bills?
  chunks: [medicaid.md#Applying]
  quotes: [up to three months before the month of application]
  answer: |
    Often, yes [1].

    **Example:** apply in June, and coverage can reach back to March [1].

    Two conditions:
    - You'd have qualified at the time [1].
    - Your state hasn't opted out [1].
- question: Will Medicaid take my house when I die?
  chunks: [medicaid.md#Long-term care]
  quotes: [It may not do so while a spouse is alive]
  answer: |
    It can make a claim on your estate, in limited cases [1].

    - You were at least 55 [1].
    - It paid for long-term care [1].
    - No spouse survives you [1].

    The state may recover the money once the spouse is no longer alive [1].
- question: Is an approval a promise to pay?
  chunks: [prior-authorization.md]
  quotes: [An approval is not a guarantee of payment]
  answer: |
    No. Approval only confirms that the care is medically necessary [1].

    The claim may still bounce, for example when:
    - your policy has ended by the day of treatment [1]

    It's wise to re-check your coverage just before the appointment.
- question: Does Original Medicare need prior authorization?
  chunks: [prior-authorization.md#Where it applies]
  quotes: [for only a few things]
  answer: |
    Rarely. Original Medicare does not require prior authorization for most services [1].

    **Exceptions include**
    - Some motorised wheelchairs [1]
    - Certain outpatient operations [1]

    By contrast, almost every Advantage plan uses it [1].
- question: My employer has 12 staff. Can I get COBRA?
  chunks: [private-insurance.md#Leaving a job, private-insurance.md#Marketplace plans]
  quotes: [employers with 20 or more employees]
  answer: |
    No. COBRA does not apply to employers with 12 employees; the minimum is 20 [1].

    ### Alternative
    Losing your insurance lets you buy a Marketplace plan straight away [2].

    - Window: usually 60 days [2]
- question: Are checkups free?
  chunks: [private-insurance.md#Protections under the ACA, private-insurance.md#Terms]
  quotes: [preventive care in their network at no charge]
  answer: |
    Usually. Most plans cannot charge for recommended preventive care [1].

    - Stay in network [1].
    - You still pay your monthly premium [2].

    There's also no ceiling on what the plan pays for essential benefits over your lifetime [1].
- question: How are installments rounded?
  chunks: [claimdesk/billing.py]
  quotes: ["each, rest = divmod(cents, months)"]
  answer: |
    The remainder goes on the **first** payment [1].

    ```python
    >>> installments(1000)
    [170, 166, 166, 166, 166, 166]
    ```

    - The default is six months [1].
    - The parts always add up exactly [1].
- question: What if a token is tampered with?
  chunks: [claimdesk/auth.py]
  quotes: [raise PermissionError("bad signature")]
  answer: |
    It's rejected with `PermissionError("bad signature")` [1].

    1. The token is split into user, expiry and signature [1].
    2. The HMAC is recomputed [1].
    3. Any mismatch raises before the expiry is even looked at [1].
- question: How much sick pay would I get over three months?
  chunks: [handbook.md#Sickness]
  quotes: [full salary for the first four weeks and half salary for the next eight]
  answer: |
    The equivalent of **eight weeks' salary** across 12 weeks [1].

    - 4 weeks × 100% [1]
    - 8 weeks × 50% [1]

    You'll need a medical certificate, since you'd be away more than a week [1].
- question: I drove 200 miles. What can I claim?
  chunks: [handbook.md#Expenses]
  quotes: [45p a mile]
  answer: |
    You can claim **£90** [1].

    - Rate: 45 pence per mile [1]
    - Deadline: 30 days [1]

    Parking fines are not reimbursed [1].
- question: Can I work from home on Tuesdays?
  chunks: [handbook.md#Remote work]
  quotes: [Tuesday is an office day for everyone]
  answer: |
    No. Staff may not work from home on Tuesday [1].

    You can pick any three of:
    - Monday
    - Wednesday
    - Thursday
    - Friday

    That's up to 60% of the week [1].
- question: I've been here seven years. How much leave do I have?
  chunks: [handbook.md#Leave]
  quotes: [rising to 28 after five years' service]
  answer: |
    With seven years' service, you accrue **28 days** of paid leave a year [1].

    - Plus up to 5 brought forward, for a maximum of 33 [1]
    - Scaled down if you're part-time [1]

    Breaks of a fortnight or less don't need a director's approval [1].
- question: I paid on the 4th. Am I late?
  chunks: [lease.md#Rent]
  quotes: [Rent received after the fifth day]
  answer: |
    Technically yes, but it costs you nothing.

    - The due date is the 1st [1].
    - Rent received on the fourth day incurs no late charge [1].

    The 4% penalty starts on the 6th [1].
- question: What do I need to move in?
  chunks: [lease.md#Rent, lease.md#Deposit]
  quotes: [a deposit equal to one and a half months' rent]
  answer: |
    | Item | Amount |
    |---|---|
    | First month | $1,850 [1] |
    | Deposit | $2,775 [2] |
    | **Total** | **$4,625** |

    The deposit comes back within 21 days of leaving, minus any damage [2].
- question: Can I put the flat on Airbnb?
  chunks: [lease.md#Use]
  quotes: [The Tenant shall not sublet]
  answer: |
    Almost certainly not. Subletting is forbidden outright [1].

    - Unlike the pet clause, there's no option for consent [1].
    - Short stays by paying guests would normally count as subletting.

    Check with your landlord before listing it.
- question: How common was nausea on velorin?
  chunks: [trial.md#Safety, trial.md#Methods]
  quotes: [Nausea (12% vs. 5%)]
  answer: |
    Roughly **1 in 8** people had it [1].

    - Velorin: 12%, or about 38 of 320 [1][2]
    - Placebo: 5% [1]

    Put differently, 88% of those on velorin had no nausea [1].
- question: Does velorin help sleep?
  chunks: [trial.md#Results, trial.md#Safety]
  quotes: [no significant difference in sleep quality]
  answer: |
    There's no sign that it does. Sleep quality was similar in both groups [1].

    - It did reduce migraine frequency [1].
    - It made some people more tired (9% against 4%) [2].
- question: Who was in the velorin trial?
  chunks: [trial.md#Methods, trial.md#Limitations]
  quotes: [640 adults aged 18-65 with episodic migraine]
  answer: |
    **Included**
    - 640 people between 18 and 65 [1]
    - Mostly female (84%) [2]
    - Spanish and Portuguese clinics [1]

    **Excluded**
    - Expectant mothers [1]
    - Anyone with liver problems [1]
- question: When will my bread be ready if I start at 2 pm?
  chunks: [oven.md#Basic loaf]
  quotes: [takes 3 h 10 min]
  answer: |
    It'll finish at **5:10 pm** [1].

    - Baking: just over three hours [1]
    - Cooling: 20 minutes [1]

    You can slice it at half past five [1].
- question: Is a scratched pan under warranty?
  chunks: [oven.md#Care]
  quotes: [excludes the pan's coating]
  answer: |
    No. The warranty does not include the pan's coating [1].

    - Everything else is guaranteed for 2 years [1].
    - To protect the surface, wash it by hand [1].
    - Loosen the paddle by soaking, not by force [1].
- question: Was zahle ich bei zehn Tagen Verspätung?
  chunks: [other-languages.md#Bibliothek]
  quotes: [Die Mahngebühr beträgt 50 Cent pro Medium und Tag]
  answer: |
    Bei zehn Tagen beträgt die Mahngebühr **5 Euro** pro Medium [1].

    - Ein Buch: 5 € [1]
    - Drei Bücher: 15 € [1]

    Tipp: Rechtzeitig verlängern, das geht bis zu zwei Mal [1].
- question: 退货运费谁出？
  chunks: [other-languages.md#退货]
  quotes: [运费由商家承担]
  answer: |
    要看退货原因：

    1. **商品有质量问题**：商家承担运费[1]。
    2. **个人原因**：运费由买家承担[1]。

    商家收到货后，3个工作日内退款[1]。
- question: Can I get a refund on a Flex ticket after the train has left?
  chunks: [rail.md#Tickets]
  quotes: [fully refundable until departure]
  answer: |
    Not under these conditions. Flex tickets are not refundable after departure [1].

    - **Before departure:** 100% back [1]
    - **Saver:** never refundable, only exchangeable [1]
- question: What is a €60 off-peak fare with a Railcard?
  chunks: [rail.md#Tickets]
  quotes: [takes a third off all off-peak fares]
  answer: |
    It drops to **€40** [1].

    - Saving per trip: €20 [1]
    - Card price: €45 [1]

    You'd be ahead by the third journey [1].
- question: How long did Ansa's lander work?
  chunks: [moon.md#End]
  quotes: [ran out after 57 hours]
  answer: |
    For **2 days and 9 hours** [1].

    - It rebounded twice on touchdown [1].
    - Its final spot got no sun [1].

    The mother ship carried on until autumn 2018 [1].
- question: Does the comet have a magnetic field?
  chunks: [moon.md#Findings]
  quotes: [No magnetic field was found]
  answer: |
    None that Ansa could detect [1].

    What it did find:
    - Glycine [1]
    - Unusually heavy water [1]
    - A nucleus half as dense as water [1]
- question: What happens if I exceed my Pictor quota on Team?
  chunks: [api.md#Limits]
  quotes: [paid plans are billed $0.004 an image]
  answer: |
    Nothing breaks; you just pay for the overage [1].

    - **Rate:** $4 per 1,000 images [1]
    - **Included:** 20,000 [1]

    Only free accounts are cut off [1].
- question: Can I pass the key in the URL?
  chunks: [api.md#Authentication]
  quotes: [keys in the query string are rejected]
  answer: |
    No, keys in the query string are not accepted [1].

    Use the header instead [1]:

    ```http
    X-Pictor-Key: your-key
    ```

    If one has leaked into a log, rotate it. The previous key expires two days later [1].
- question: How did the toilet vote go?
  chunks: [garden.md#Minutes]
  quotes: [carried by 19 votes to 9]
  answer: |
    It passed with a majority of ten [1].

    | For | Against | Did not vote |
    |---|---|---|
    | 19 | 9 | 3 [1] |

    That's 68% of the 28 votes cast [1].
- question: Can I sell my spare vegetables?
  chunks: [garden.md#Rules]
  quotes: [Produce must not be sold]
  answer: |
    No, selling what you grow is against the rules [1].

    - Giving it away isn't prohibited [1].
    - The same goes for eggs from any hens you keep [1].

    A food bank may be glad of your surplus.
