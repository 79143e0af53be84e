# Longer correct answers, written and labelled by a language model. These are for tuning; see tuning.yaml.
- question: Summarise the year for an investor.
  chunks: [annual-report.md#Results, annual-report.md#Segments, annual-report.md#Debt and dividend, annual-report.md#Risks]
  quotes: [Revenue for fiscal 2023 was $412.6 million]
  answer: |
    ## Overview
    Norvale grew its top line but earned less [1]. Revenue for fiscal 2023 was $413M, up 11% on FY22 [1][2].

    | Metric | 2023 | 2022 | Change |
    |---|---|---|---|
    | Revenue | $412.6M | $371.0M | +11.2% [1] |
    | Operating income | $28.4M | $33.9M | -16.2% [1] |
    | Operating margin | 6.9% | 9.1% | -2.2 pts [1] |
    | Warehousing revenue | $62.6M | $48.1M | +30% [2] |

    - **Road** remains the largest segment, at 61% of revenue [2].
    - **Rail** added $14.6 million [2].
    - **Debt:** the term debt is not due in 2024, and the revolver is undrawn [3].
    - **Dividend:** none in 2022, then $0.32 a share annualised [3].

    Other customers than the top ten account for 59% of revenue [4]. Half of the employees do not belong to a union [4]. A strike is possible once the contract lapses in mid-2025 [4].
- question: Is Pictor safe for customer photos?
  chunks: [api.md#Uploads, api.md#Authentication, api.md#Limits]
  quotes: [Data is stored in Frankfurt]
  answer: |
    **Broadly, yes.** Here is how it handles the main concerns:

    ### Privacy
    1. Data is stored in the EU [1].
    2. Your pictures won't feed any AI model [1].
    3. Originals are not erased immediately, but after a month [1].
    4. Location tags and other EXIF data are stripped by default [1].

    ### Access
    - Do not send the key in the query string [2].
    - Treat it like a password and store it securely [2].
    - The old key stops working 2 days after rotation [2].
    - SSO is not offered on Team or Free, so you would need the $299 plan [2][3].

    | Plan | SSO | Yearly price |
    |---|---|---|
    | Free | No | $0 [2][3] |
    | Team | No | $499.80 [2][3] |
    | Scale | Yes | $3,049.80 [2][3] |
- question: Tell me the story of the canal.
  chunks: [canal.md#Building, canal.md#Trade, canal.md#Decline, canal.md#Restoration]
  quotes: [The canal was formally abandoned in 1944]
  answer: |
    # The Wendle Canal

    **Origins (1791–1799).** Mine owners lobbied for a waterway, and digging began in 1792 [1]. Thorne did not live to see it opened [1]. Work was finished under Edmund Rake, about 50% over budget [1].

    **Heyday (1799–1846).** Coal was about 67% of the cargo, and its price in Marlow Quay had halved by 1800 [1][2]. Traffic peaked in the 1830s, at nearly half a million tons [2].

    **Decline (1846–1944).** The railway bought the canal in 1852 and let it silt up [3]. There was no through traffic in 1920, as the tunnel had collapsed nine years earlier [3]. The canal was formally abandoned in the 1940s [3].

    **Revival (1972–present).** Volunteers formed a trust in the 1970s [4]. Fifteen miles are not navigable yet, and 12 locks await repair [1][4]. Walkers can follow the entire route [4].
- question: What is allowed on my plot, and when?
  chunks: [garden.md#Rules, garden.md#Minutes, garden.md#Tomatoes]
  quotes: [Hens may be kept]
  answer: |
    Here's a quick guide to the rules.

    | Activity | Allowed? |
    |---|---|
    | Keeping hens | Yes [1] |
    | Keeping cockerels | No [1] |
    | Selling produce | No [1] |
    | Bonfires in July | No [1] |
    | Hosepipes | Yes [2] |

    Bonfires are allowed in December [1]. You may leave no more than 25% of a plot uncultivated [1]. Hosepipes are not banned, as that motion failed [2]. The toilet motion was carried by 10 votes, and three members did not vote [2].

    **Avoid:**
    - Watering the leaves [3]
    - Planting out in April [3]
    - Removing side shoots from bush varieties [3]

    **Remember:** a half plot rents for £3 a month, payable yearly on October 1st [1].
- question: Explain leave, sickness and home working to a new colleague.
  chunks: [handbook.md#Leave, handbook.md#Sickness, handbook.md#Remote work, handbook.md#Expenses]
  quotes: [Tuesday is an office day for everyone]
  answer: |
    ### Holidays
    Full-time staff accrue 5 weeks of paid leave a year. After five years you get three more days. Leave of one week needs no director's approval. If you have 8 unused days in December, 3 are lost. [1]

    ### When you are ill
    | Period | Pay |
    |---|---|
    | Weeks 1–4 | 100% salary [2] |
    | Weeks 5–12 | 50% salary [2] |
    | On probation | No company sick pay [2] |

    A doctor's note is not required for short absences [2]. It is required from day 8 [2].

    ### Home working
    Staff may work from home on Monday [3]. Staff may not work from home on Tuesday [3]. You cover your own internet bill [3].

    ### Travel
    Three nights in a Manchester hotel are covered up to £360, and a London hotel up to £540 [4]. Wine with dinner is on you [4].
- question: What are my costs and duties as a tenant?
  chunks: [lease.md#Rent, lease.md#Deposit, lease.md#Use, lease.md#Termination]
  quotes: ["The Tenant shall pay $1,850 per month"]
  answer: |
    ## Money

    | Item | Amount | Clause |
    |---|---|---|
    | Monthly rent | $1,850 | 4.1 [1] |
    | Late charge | $74 | 4.2 [1] |
    | Deposit | $2,775 | 5.1 [2] |
    | Early termination fee | $3,700 | 9.3 [4] |

    Rent received on the third day incurs no late charge [1]. The landlord must return the deposit within 3 weeks, and cannot deduct for normal wear and tear [2].

    ## Conduct
    - ❌ Subletting [3]
    - ❌ Smoking indoors [3]
    - ⚠️ Animals on the premises: only with written consent [3]
    - ✅ Assistance animals: no consent needed [3]

    ## Duration
    The term runs for 12 months [4]. The tenancy is month to month from September 2025, so it could continue into 2026 [4]. In an emergency, the landlord need not give notice before entering [3].
- question: What did the Ansa mission achieve?
  chunks: [moon.md#Mission, moon.md#Findings, moon.md#End]
  quotes: [No magnetic field was found]
  answer: |
    Ansa was a €780M probe that travelled for five and a half years to reach its comet [1]. Ansa made three flybys on the way [1]. In 2012 it was led by Ingrid Halvorsen, but Tomas Reyl was in charge on arrival in 2016 [1].

    ### Key findings
    1. **A porous body.** The nucleus is 2.4 miles long and half as dense as water [2].
    2. **Unlike our seas.** Such comets probably did not supply Earth's oceans [2].
    3. **Building blocks of life.** An amino acid turned up [2].
    4. **Magnetic field:** none found [2].

    ### How it ended
    The lander did not come to rest in sunlight, so its battery ran out after 2 days and 9 hours [3]. The orbiter lasted 10 months longer than planned [3]. The crash was not an accident, and it closed a 7-year mission [1][3].
- question: How do I operate Larkq in production?
  chunks: [queue-manual.md#Install, queue-manual.md#Retention, queue-manual.md#Delivery, queue-manual.md#Upgrading]
  quotes: [Delivery is at-least-once]
  answer: |
    ### Setup
    Larkq does not run natively on Windows, and needs 0.5 GB of RAM [1]. Open TCP port 7410 in your firewall [1].

    ### Retention
    Messages are kept for 7 days by default [2]. For example, messages are kept for 24 hours if `retention.hours` is set to 24 [2]. Once gone, data is gone for good [2].

    ### Guarantees
    | Property | Guaranteed |
    |---|---|
    | Order within a partition | Yes [3] |
    | Order across partitions | No [3] |
    | Exactly-once delivery | No [3] |

    A message that is acknowledged within 30s is not sent again [3]. Consumers should be idempotent to tolerate duplicates [3].

    ### Upgrades
    Do not upgrade the leader first [4]. A cluster on 3.1 need not run `larkq migrate`, but one on 2.8 must [4].
- question: What do I get back if my train is late, and what may I bring?
  chunks: [rail.md#Delays, rail.md#Tickets, rail.md#Luggage]
  quotes: [Claims must reach us within 28 days]
  answer: |
    Refunds are tiered by how late you arrive [1]:

    - Under 30 minutes late: no refund [1]
    - 45 minutes late: 25% of the fare [1]
    - 1–2 hours late: 50% of the fare [1]
    - 2+ hours late: 100% of the fare [1]

    On an €80 ticket, a 90-minute delay is therefore worth €40 [1]. You have 4 weeks to claim, and are paid within about two weeks [1].

    **Tickets.** Flex tickets are not refundable after departure [2]. Children aged 10 pay half, and children aged 3 travel free [2]. A Railcard takes 33% off, but not at peak times [2].

    **On board.** Each passenger may bring 46 kg in two cases [3]. Folded bicycles need no reservation [3]. Larger dogs do not ride free [3]. Leave the e-scooter at home [3].
- question: Appraise the velorin trial.
  chunks: [trial.md#Methods, trial.md#Results, trial.md#Safety, trial.md#Limitations]
  quotes: [No deaths occurred]
  answer: |
    **Design.** This was a 3-month, double-blind RCT in Europe [1]. About 320 adults were assigned to each arm [1]. Participants did not know the assignment, and pregnant women were not included [1].

    **Efficacy.**

    | Outcome | Velorin | Placebo |
    |---|---|---|
    | Change in monthly migraine days | −4.1 | −2.3 [2] |
    | ≥50% reduction | 48% | 27% [2] |
    | Nausea | 12% | 5% [3] |

    That is a 21-point difference, or a number needed to treat of 5 [2]. Sleep quality did not improve significantly [2].

    **Safety.** Twenty-three participants withdrew because of adverse events [3]. Nobody died, and the rise in liver enzymes was not permanent [3].

    **Caveats.** Only 16% of participants were men, so the results may not generalise [4]. Industry sponsorship raises a possible conflict of interest [4].
- question: Give me tips for my bread maker.
  chunks: [oven.md#Basic loaf, oven.md#Timer, oven.md#Care, oven.md#Troubleshooting]
  quotes: [Never immerse the base]
  answer: |
    Program 1 takes 190 minutes, so allow 3.5 hours including cooling [1].

    ## Never do this
    - Let the yeast touch the water [1]
    - Use the timer with milk or eggs [2]
    - Immerse the base [3]
    - Put the pan in the dishwasher [3]

    ## Good to know
    The start can be delayed by 8 hours for a breakfast loaf [2]. After a power cut of 5 minutes, the program resumes by itself [2]. After a power cut of 15 minutes, the program does not resume by itself [2]. The warranty lasts two years, but the coating is not covered [3].

    ## Common mistakes
    1. Slicing before the loaf has cooled for 20 minutes [1].
    2. Adding too much water or yeast, which makes the loaf sink [4].
    3. Starting again while the machine is above 104 °F [4].
- question: Compare the Pictor plans for 30,000 images a month.
  chunks: [api.md#Limits, api.md#Authentication]
  quotes: [Paying yearly saves 15%]
  answer: |
    **Team is cheapest**, even with overage [1].

    - **Free:** 500 images a month, so it is 29,500 images short [1].
    - **Team:** $49 plus $40 of overage, or $89 a month [1].
    - **Scale:** $299 a month, with 220,000 images to spare [1].

    | Plan | Cost | Requests a second |
    |---|---|---|
    | Team | $89 | 2 [1] |
    | Scale | $299 | 10 [1] |

    Overage is billed at $4 per 1,000 images [1]. Scale only pays off above 82,500 images a month [1]. With yearly billing Team costs $41.65 a month [1]. The Free plan is not billed beyond the quota [1]. Paid plans do not get HTTP 402 [1]. A sixth key cannot be added to a project [2].
- question: How did each segment do?
  chunks: [annual-report.md#Segments, annual-report.md#Results, annual-report.md#Risks]
  quotes: [Warehousing grew through the purchase of Keel Storage]
  answer: |
    All three segments grew in 2023 [1].

    1. **Warehousing:** +14.5 million, helped by buying Keel Storage in Q2 2023 [1].
    2. **Rail:** +17.4% [1].
    3. **Road:** +5.2%, to about a quarter of a billion dollars [1].

    The purchase was completed in the spring, so 2023 has only nine months of it [1]. Revenue in 2022 was $41.6 million lower [2]. Operating income was 7% of revenue [2]. Excluding Tacoma, operating income fell by only $1.3 million [2]. The union contract does not expire in 2024 [3]. The company is exposed to diesel prices because fuel is not hedged [2][3]. The top 10 customers bring in about $169 million [2][3].
- question: What are common misunderstandings about the rail rules?
  chunks: [rail.md#Tickets, rail.md#Luggage, rail.md#Delays]
  quotes: [Electric]
  answer: |
    **"Saver tickets can be refunded."**
    They cannot, but €12 buys a change [1].

    **"All children travel free."**
    Only those aged 0 to 3 travel free [1]. From 16 they pay the full fare [1].

    **"Bicycles always need a reservation."**
    Folded bicycles don't need one [2]. Two bicycles cost €12 [2].

    | Claim | True? |
    |---|---|
    | Electric scooters are allowed | No [2] |
    | Larger dogs ride free | False [2] |
    | Compensation is due for announced delays | No [3] |
    | Claims can be made after 30 days | No [3] |

    Many people think that Saver tickets are valid on any train, but that is wrong [1]. A Railcard pays for itself after €135 of off-peak fares a year [1]. A 59-minute delay refunds 25%, whereas one more minute doubles it [3].
- question: Give me the canal in numbers.
  chunks: [canal.md#Building, canal.md#Trade, canal.md#Decline, canal.md#Restoration]
  quotes: [Volunteers formed a trust in 1972]
  answer: |
    | Year | Event |
    |---|---|
    | 1791 | Act of Parliament [1] |
    | 1792 | Work begins under Josiah Thorne [1] |
    | 1796 | Rake succeeds Thorne [1] |
    | 1800 | Coal price halved in Marlow Quay [2] |
    | 1852 | Sold to the Midland and Coast Railway [3] |
    | 1911 | Harrow Tunnel collapses [3] |

    - Length: 34 miles (55 km), of which 56% is navigable [1][4]
    - Locks restored: 15 of 27 [1][4]
    - Locks still derelict: 12 [1][4]
    - Cost: £6,235 a mile [1]
    - Other cargo: one third [2]
    - Working life: 112 years [1][3]

    Traffic peaked 39 years after the opening [1][2]. Coal made up 320,000 tons at the peak [2]. The trust turned 50 in 2022 [4]. The canal lay abandoned for 28 years [3][4].
- question: I was ill for ten weeks and then worked from Lisbon. What applies?
  chunks: [handbook.md#Sickness, handbook.md#Remote work, handbook.md#Expenses, handbook.md#Leave]
  quotes: [Working from abroad is]
  answer: |
    ### Sick pay
    The firm pays full salary for four weeks and half salary for the remaining six [1]. That leaves two weeks of half salary unused [1]. From week 13 the firm pays no salary [1]. You needed a doctor's note after the first week [1].

    ### Lisbon
    Working from Portugal is limited to 20 days a year [2]. Ask Human Resources first [2]. You may work from home on Monday, Wednesday and Friday, for example [2]. The other two days are spent in the office [2].

    ### Expenses
    - Hotel in Lisbon: £120 a night [3]
    - Meals for five days: £175 [3]
    - Flights of 3 hours are booked in economy [3]
    - A 100-mile drive: £45 [3]
    - Claims filed after 31 days are late [3]

    Carried-over days must be used in the first quarter, since they are gone on 1 April [4].
- question: Explain the trial results simply.
  chunks: [trial.md#Results, trial.md#Safety, trial.md#Methods]
  quotes: [No deaths occurred]
  answer: |
    People on velorin had about 4 fewer migraine days a month, and people on placebo about 2 [1]. So the drug itself accounts for just under two days [1].

    - 52% of participants on velorin did not see a reduction of at least half [1].
    - Roughly 1 in 8 had nausea, against 1 in 20 on placebo [2].
    - Nine more participants withdrew on velorin [2].
    - Liver enzymes rose in under 1% of participants [2][3].
    - Sleep quality was similar in both groups [1].

    Half of the adults took velorin 50 mg, and the other 320 took placebo [3]. The trial lasted 84 days [3]. Adults aged over 65 were not studied [3]. Patients without liver disease were not excluded [3]. The sites were in two countries of southern Europe [3].
