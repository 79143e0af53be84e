# Correct answers with true citations, written and labelled by a language model. Never tune on these.
# tuning.yaml describes the format.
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
