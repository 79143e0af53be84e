# Correct answers of over 100 words, written and labelled by a language model. Never tune on these.
# tuning.yaml describes the format, and uses none of these sources.
- question: Who lives in a beehive?
  chunks: [bees.md#The colony, bees.md#Swarming]
  quotes: ["one queen, up to 60,000 workers and a few hundred drones"]
  answer: |
    A honey bee colony is made up of **three castes**, each with its own role and life cycle [1].

    | Caste | Number in summer | Egg to adult |
    |---|---|---|
    | Queen | 1 | 16 days [1] |
    | Worker | Up to 60,000 | 21 days [1] |
    | Drone | A few hundred | 24 days [1] |

    ### The queen
    She is the colony's egg layer, producing up to 2,000 eggs daily [1]. While she can live as long as five years, beekeepers typically swap her for a younger queen after two [1].

    ### Workers
    Workers make up the vast majority of the population, but they are short-lived, surviving only around six weeks in summer [1]. When the colony swarms, roughly 50% of them leave with the old queen [2].

    ### Drones
    Drones can't sting and they don't collect food, and they are evicted by the workers in the fall [1].
- question: How do I stop my bees swarming?
  chunks: [bees.md#Swarming, bees.md#The colony]
  quotes: [Inspect every seven days in this period, In that case split the colony]
  answer: |
    Swarming is a natural response to overcrowding, so prevention is mostly about giving the bees room and catching the signs early [1].

    ## What to do

    1. **Know the season.** The risk is highest between late April and June [1].
    2. **Inspect weekly.** A new queen takes just 16 days to develop, so a 7-day inspection cycle matters [1][2].
    3. **Add space.** An extra super can buy you time, provided no queen cells have been started [1].
    4. **Split if you see queen cells.** At that point, extra room won't stop them, and dividing the colony is the recommended fix [1].

    ## If you are too late

    The old queen normally departs as soon as the first queen cell is capped, taking about half the workforce with her [1]. The good news is that a swarm is usually not aggressive, because there is no brood to protect [1].
- question: How should I treat varroa?
  chunks: [bees.md#Mites and winter]
  quotes: [more than 3 mites per 100 bees]
  answer: |
    Varroa mites reproduce inside capped brood cells and transmit deformed wing virus, which is why they need to be monitored. The usual way to check is a mite wash, and the treatment threshold is an infestation rate above 3% (3 mites per 100 bees). [1]

    There are two treatments described, and they suit different times of year. **Thymol** is a warm-weather option: it is not effective below 15 °C, and you should take the honey supers off before using it. **Oxalic acid** is the winter option. Because it can't reach mites under the cappings, it works best in December, when the colony has very little brood. [1]

    In short, test first, use thymol after the honey harvest while it is still warm, and follow up with oxalic acid in midwinter. Always follow the product label.
- question: How do I get a hive through winter?
  chunks: [bees.md#The colony, bees.md#Mites and winter]
  quotes: [A colony needs 18 kg of stores for winter, Damp kills more colonies than frost]
  answer: |
    # Winter checklist

    Successful overwintering comes down to three things: **food, mites and moisture** [2].

    **Food**
    - Aim for 18 kg (about 40 lb) of stores per colony [2].
    - Top up with heavy syrup during September [2].
    - Switch to fondant when the weather turns cold [2].

    **Mites**
    - Treat if your count is over 3 per 100 bees [2].
    - Apply oxalic acid in December, as there is hardly any capped brood for mites to hide in [2].
    - Don't rely on thymol in winter, since it needs temperatures above 15 °C [2].

    **Moisture**
    - Keep the hive dry. Frost is less of a killer than damp [2].

    Finally, don't be alarmed if you see drones being thrown out in autumn. This is normal behaviour, and since they do no foraging the colony loses nothing by it [1].
- question: Give me a beekeeping calendar.
  chunks: [bees.md#The colony, bees.md#Swarming, bees.md#Mites and winter]
  quotes: [Colonies swarm from late April to June, Feed heavy syrup in September]
  answer: |
    Here's a season-by-season overview based on the guide:

    | When | What is happening | Your job |
    |---|---|---|
    | Late April–June | Swarm season | Inspect once a week; add supers or split [2] |
    | Summer | Population peaks at up to 60,000 workers | Monitor for Varroa [1][3] |
    | September | Bees build up stores | Feed heavy syrup [3] |
    | Autumn | Drones are expelled | Check for 18 kg of stores [1][3] |
    | December | Little brood | Oxalic acid treatment [3] |

    A few points apply across the year. Thymol should never go on a hive that still has its honey supers [3]. Once cold weather sets in, fondant takes the place of syrup [3]. And every second year or so, most keepers requeen, even though a queen's natural lifespan can reach 5 years [1].

    **Bottom line:** spring is about swarm control, and late summer onward is about mites and feeding [2][3].
- question: Which fare should I book?
  chunks: [airline.md#Baggage]
  quotes: [An extra bag costs €35 online or €55 at the airport]
  answer: |
    It depends on how much you're packing and how firm your plans are. There are three fares to choose from [1]:

    - **Light** includes an 8 kg cabin bag but no checked luggage, and changes cost €60 [1].
    - **Classic** has the same 8 kg cabin allowance, adds one checked bag of 23 kg, and halves the change fee to €30 [1].
    - **Flex** raises the cabin allowance to 12 kg, includes two checked bags (46 kg in total), and has no change fee [1].

    ### My recommendation

    For a short trip with hand luggage only, Light is enough. If you might need to move your flight, Flex is the only fare with free changes [1].

    If you do need an extra bag, buy it online for €35. Waiting until the airport costs €55, which is €20 more [1]. Whatever the fare, a single bag cannot weigh more than 32 kg [1].
- question: My 2,000 km flight arrived four hours late. What am I owed?
  chunks: [airline.md#Delays, airline.md#Baggage]
  quotes: ["€400 for flights up to 3,500 km"]
  answer: |
    I'm sorry about the delay. You are most likely entitled to **€400** [1].

    ### Why
    Compensation applies once you arrive at least 3 hours late, and your four-hour delay is past that threshold [1]. The amount depends on distance:

    - Up to 1,500 km: €250 [1]
    - 1,501–3,500 km: €400 [1]
    - Over 3,500 km: €600 [1]

    At 2,000 km, your flight falls in the middle band [1].

    ### The exception
    The airline doesn't have to pay if bad weather or air traffic control (ATC) caused the delay [1]. Even then, you should have been given meal vouchers after 2 hours [1].

    ### Next steps
    Submit a claim, and expect a reply within 30 days [1]. A full refund isn't available in your case, because that option only opens after five hours [1]. If your luggage was damaged too, you have one week to report it [2].
- question: Can I bring my dog?
  chunks: [airline.md#Children and pets]
  quotes: [Cats and dogs up to 8 kg including the carrier may travel in the cabin]
  answer: |
    **Yes, in most cases.** Where your dog travels, and what you pay, depends on its size and breed [1].

    | Dog | Where | Fee |
    |---|---|---|
    | 8 kg or less, with carrier | Cabin | €45 [1] |
    | Over 8 kg | Hold | €120 [1] |
    | Assistance dog | – | No charge [1] |

    There are a few things to watch out for:

    - The 8 kg limit is for the dog **and** the carrier together, not the dog alone [1].
    - Snub-nosed breeds (such as Pugs and French Bulldogs) are not allowed in the hold [1].
    - You need to reserve your pet's place no later than 48 hours before the flight [1].

    So a small dog can stay with you, while a larger one costs €75 more and flies below [1]. Let me know your dog's weight and I can tell you which applies.
- question: What should I know about flying with kids?
  chunks: [airline.md#Children and pets, airline.md#Baggage, airline.md#Delays]
  quotes: [Infants under 2 travel on a lap for 10% of the adult fare]
  answer: |
    ## Flying with children

    **Babies.** A child younger than two can sit on your lap, and you pay just a tenth of the adult fare. You can bring a stroller at no extra cost. [1]

    **Children travelling alone.** The escort service is mandatory for unaccompanied 5- to 11-year-olds. It's €50 per direction, so €100 for a round trip, and it is only offered on direct flights. [1]

    **Packing.** Light fares come without a checked bag, so families may be better off with Classic (one 23 kg bag) or Flex (two). Spare lithium batteries for tablets and toys have to go in your carry-on, not in checked luggage. [2]

    **If things go wrong.** You'll get meal vouchers once a delay reaches two hours, plus a hotel room if you're stuck overnight. That holds even when the weather is to blame. [3]
- question: Summarise my rights when a trip goes wrong.
  chunks: [airline.md#Baggage, airline.md#Delays]
  quotes: [A bag is considered lost after 21 days, After five hours you may abandon the journey]
  answer: |
    Your rights grow with the length of the disruption, and there are separate rules for luggage [1][2].

    ### Delays
    1. **2+ hours:** meal vouchers, and accommodation where you have to stay the night [2].
    2. **3+ hours on arrival:** cash compensation of between €250 and €600, depending on distance [2].
    3. **5+ hours:** you can choose not to travel and get all your money back [2].

    No compensation is payable for delays caused by weather or air traffic control [2]. However, the airline must still provide meals and hotels in those situations [2].

    ### Luggage
    - Damage has to be reported within seven days [1].
    - A missing bag isn't treated as lost until three weeks have passed [1].

    ### Summary
    The key numbers are 2, 3 and 5 hours for delays, and 7 and 21 days for bags [1][2]. The airline responds to claims within about a month [2].
- question: How do I make my first backup?
  chunks: [backup-tool.md#Snapshots, backup-tool.md#Restoring and upgrading]
  quotes: [The password cannot be recovered]
  answer: |
    Getting started takes three steps.

    ### 1. Create a repository
    ```bash
    stow init
    ```
    This sets up a new repository protected by AES-256 encryption [1]. **Store the password somewhere safe**, as there is no way to recover it [1].

    ### 2. Run the backup
    ```bash
    stow backup ~/Documents
    ```
    Your files are broken into roughly 1 MiB chunks, and chunks that the repository already holds are not uploaded again [1]. To exclude something, add it to `.stowignore` [1]. Note that symlinks are saved as links, and their targets aren't followed [1].

    ### 3. Verify it
    Run `stow check` to validate the index, or add `--read-data` to verify all of the chunks as well [2].

    If the connection drops halfway, you don't need to start over: the backup picks up where it left off [1]. An exit code of `0` means everything worked [1].
- question: I deleted snapshots but the disk is still full. Why?
  chunks: [backup-tool.md#Retention]
  quotes: [Forgetting frees no space until]
  answer: |
    This is expected. `stow forget` only removes the snapshots, and the space is freed when you run `stow prune` afterwards [1].

    **To reclaim the space:**

    1. Preview the result with `stow prune --dry-run` [1].
    2. Make sure no backups are scheduled, because prune holds an exclusive lock and any backup started meanwhile will fail [1].
    3. Run `stow prune` [1].

    **If it is still full**, check these:

    - *Tagged snapshots.* The retention policy doesn't remove snapshots that have a tag [1].
    - *The default policy.* Out of the box, it keeps 7 daily, 4 weekly and 12 monthly snapshots, so up to 23 may remain [1].
    - *A leftover lock.* A lock counts as stale after half an hour, and `stow unlock` will clear it [1].

    In short: forget first, then prune.
- question: Is it safe to upgrade from version 3?
  chunks: [backup-tool.md#Restoring and upgrading, backup-tool.md#Snapshots]
  quotes: [Version 4.0 introduced Zstandard compression and dropped FTP]
  answer: |
    **Generally yes**, as version 4 can still read repositories created with 3.x [1]. There are two changes to be aware of before you go ahead.

    ## What changed in 4.0

    - ✅ **Added:** Zstandard (zstd) compression [1]
    - ❌ **Removed:** FTP is no longer supported [1]

    ## Should you migrate?

    Your old repository won't be compressed automatically. To get compression you have to run `stow migrate`, and that step cannot be undone [1].

    ## A cautious plan

    1. If you use FTP, move the repository to another kind of storage first [1].
    2. Run `stow check --read-data` to confirm that every chunk is intact [1].
    3. Upgrade, take a backup and confirm that it exits with code 0 rather than 1 or 3 [2].
    4. Migrate only once you're sure you will not go back [1].
- question: How do I get one file back?
  chunks: [backup-tool.md#Restoring and upgrading]
  quotes: [Existing files are not overwritten unless]
  answer: |
    You have two options, depending on your operating system.

    **Option A: restore with a filter.** Run `stow restore latest --target /tmp/out --include report.pdf`. The `latest` keyword selects the most recent snapshot, and `--include` restricts the restore to paths that match. By default, files that already exist in the target are left untouched; they are overwritten only if you pass `--force`. [1]

    **Option B: mount the repository.** `stow mount` lets you browse for the file and copy it out. This requires FUSE, so it doesn't work on Windows. [1]

    If you are scripting this in Python, be aware that `Repo.latest()` gives you `None` when the repository has no snapshots yet, so check the result before you use it. [1]

    For a single file, Option A is the simplest, and it's the only choice for Windows users [1].
- question: What should my nightly cron script handle?
  chunks: [backup-tool.md#Snapshots, backup-tool.md#Retention, backup-tool.md#Restoring and upgrading]
  quotes: [3 if some files could not be read, backups fail while it runs]
  answer: |
    A robust script should back up, check the result and then clean up, in that order [1][2].

    ### Exit codes

    | Code | Meaning | Suggested action |
    |---|---|---|
    | `0` | Success | Continue [1] |
    | `1` | Fatal error | Alert someone [1] |
    | `3` | Some files were unreadable | Log a warning [1] |

    ### Clean-up
    Call `stow forget` and then `stow prune`, since forgetting alone doesn't release any storage [2]. Never let pruning overlap with a backup, as the exclusive lock makes the backup fail [2]. With the default settings you'll retain a week of daily snapshots and a year of monthly ones [2].

    ### Recovery
    - Interrupted runs resume on their own, so simply retrying is safe [1].
    - Stale locks (30+ minutes old) can be removed using `stow unlock` [2].
    - Schedule an occasional `stow check` to verify the index [3].
- question: How was the lighthouse built?
  chunks: [lighthouse.md#Building]
  quotes: [Work began in 1841 and the lamp was lit on 1 November 1846]
  answer: |
    The lighthouse was built in response to a disaster. In 1838 the *Halcyon*, a barque, went down with the loss of 43 people, prompting the Harbour Trust to put a light on the reef [1].

    Construction started three years later, in 1841, and took about five years [1]. Progress was slow because the crews couldn't work except at low tide, and only during a five-month season from May to September [1]. They also suffered a setback in 1843, when their barracks were wrecked by a storm, fortunately without any deaths [1].

    The finished tower stands **38 m** (about 125 ft) tall and consists of more than 2,000 interlocking granite blocks, which were cut at Port Ellery [1]. It was first lit on November 1, 1846 [1].

    The project went well over budget: the final bill of £61,000 was £21,000, or just over 50%, above the original estimate [1].
- question: Give me a timeline of the lighthouse.
  chunks: [lighthouse.md#Building, lighthouse.md#The light]
  quotes: [The station was automated in 1994]
  answer: |
    ## Timeline

    ### 19th century
    - **1838** – The Halcyon sinks and 43 lives are lost [1]
    - **1841** – Building work gets under way [1]
    - **1843** – A storm destroys the workers' barracks [1]
    - **1846** – The lamp is lit for the first time, burning colza oil [1][2]
    - **1872** – The fuel is changed to paraffin [2]

    ### 20th century
    - **1961** – The light is electrified [2]
    - **1988** – The lens stops floating on mercury [2]
    - **1994** – The station is automated [2]

    ### 21st century
    - **2005** – The foghorn falls silent [2]
    - **2009** – Conversion to solar power [2]

    Overall, the station was staffed for 148 years, from 1846 until 1994, with three keepers on duty at any one time [1][2]. In that time and since, it has used four sources of energy: colza oil, paraffin, electricity and solar [2].
- question: Can I visit with a four-year-old and a wheelchair user?
  chunks: [lighthouse.md#Visiting]
  quotes: [There are 156 steps and no lift]
  answer: |
    You can visit, but **neither of them will be able to go up the tower** [1].

    - The tower doesn't have a lift, and the only way up is 156 steps [1].
    - Children must be at least six to climb, so your four-year-old is too young [1].

    ### What you can do instead
    The museum on shore is wheelchair accessible, costs nothing to enter and stays open year-round [1]. If you come between May and July, you may also see puffins nesting on the reef [1].

    ### If some of you take the boat
    Sailings depart from Port Ellery twice a day, at 10 am and 2 pm, and the trip takes three quarters of an hour [1]. Boats don't run on Mondays or Tuesdays, or from October to March [1]. Two adults and one child would pay £70 in total [1].
- question: How does the light work, and who looked after it?
  chunks: [lighthouse.md#The light, lighthouse.md#Building]
  quotes: [The light flashes twice every 20 seconds]
  answer: |
    **The optics.** At the heart of the 38-metre tower is a three-tonne Fresnel lens that was manufactured in Paris [1][2]. Up to 1988 it rested on a bath of mercury [1]. Sailors recognise the light by its double flash, repeated every 20 seconds, which can be seen from 22 nautical miles (roughly 41 km) away [1].

    **The power.** The lamp originally ran on colza oil, before moving to paraffin in the 1870s and to electricity in the early 1960s [1]. Today it is solar powered, as it has been since 2009 [1].

    **The keepers.** A crew of three lived on the station, working an eight-week rotation of six weeks on duty followed by two weeks' leave [1]. There have been no keepers since automation in 1994 [1]. The foghorn outlasted them by 11 years, but it is no longer in use [1].
- question: Plan a day trip to the lighthouse.
  chunks: [lighthouse.md#Visiting, lighthouse.md#Building, lighthouse.md#The light]
  quotes: [Landings are cancelled when the swell exceeds 1.5 metres]
  answer: |
    # A day at Skerry Head

    **Best time to go:** May, June or July, when the boats are running and the puffins are nesting [1].

    | Detail | Information |
    |---|---|
    | Days | Wed–Sun [1] |
    | Departures | 10:00 and 14:00 [1] |
    | Crossing | 45 min each way [1] |
    | Adult ticket | £28 [1] |
    | Child ticket | £14 (half price) [1] |

    Take the morning boat and you should reach the reef at about 10:45 [1]. Look out for the dovetailed granite blocks, all 2,140 of which were cut in Port Ellery, the same harbour you sail from [1][2]. After climbing the 156 steps you can admire the French-made lens [1][3].

    > **Weather warning:** boats will not land if the swell is higher than 1.5 m, but you get your money back in full [1].

    Round off the afternoon at the free museum [1].
- question: How does the employer match work if I earn $80,000?
  chunks: [pension.md#Contributions]
  quotes: [Alder matches 100% of the first 3% of pay and 50% of the next 2%]
  answer: |
    Alder matches your contributions dollar for dollar on the first 3% of your pay, and 50 cents on the dollar on the next 2% [1]. That makes the maximum match **4% of pay**, which you get by contributing 5% [1].

    ### On an $80,000 salary

    | You contribute | Your amount | Alder adds |
    |---|---|---|
    | 3% | $2,400 | $2,400 |
    | 4% (default) | $3,200 | $2,800 |
    | 5% | $4,000 | $3,200 |

    The automatic enrollment rate is only 4%, so staying at the default leaves $400 a year on the table [1].

    ### Keep in mind
    - There is no match on bonuses [1].
    - The match isn't fully yours until you have three years of service [1].
    - You can choose between pre-tax and Roth contributions [1].

    **Recommendation:** raise your rate to at least 5% to capture the whole match [1].
- question: What happens to my account if I quit after two years?
  chunks: [pension.md#Contributions, pension.md#Loans and leaving]
  quotes: [Unvested match is forfeited, 50% after two]
  answer: |
    After two years you keep **100% of your own contributions and half of the company match** [1]. The other 50% of the match has not vested and is forfeited when you leave [1][2].

    ## Where the money goes
    - If your balance is more than $7,000, you can leave it in the plan [2].
    - If it is less than $7,000, it will be rolled over to an Individual Retirement Account (IRA) [2].
    - If you cash out before you're 59½, you will owe tax and, in most cases, a 10% penalty [2].

    ## If you have a loan
    You must pay it back within 90 days of leaving [2]. Anything left unpaid counts as a withdrawal [2].

    ## Worth considering
    Staying one more year would take you to full vesting, so you wouldn't forfeit any of the match [1][2].
- question: Which funds can I choose and what do they cost?
  chunks: [pension.md#Funds]
  quotes: [An administration fee of $9 is deducted each quarter]
  answer: |
    The plan offers four funds, listed here from cheapest to most expensive [1]:

    1. **US Equity Index** – 0.03% a year, high risk [1]
    2. **Bond Index** – 0.05% a year, low risk [1]
    3. **International Equity** – 0.08% a year, high risk [1]
    4. **Target Date** – 0.12% a year, with risk that decreases as you get older [1]

    If you don't make a choice, your money goes into the Target Date fund [1]. On a $10,000 balance, that fund costs $12 a year, compared with $3 for the US Equity Index [1]. Everyone also pays a flat administration fee, which comes to $36 per year [1].

    Switching funds is free and you can do it every day, although orders after 4:00 PM ET aren't executed until the following business day [1]. You can't buy company stock, and none of the funds guarantees a return [1].
- question: Can I borrow from my retirement account?
  chunks: [pension.md#Loans and leaving, pension.md#Contributions]
  quotes: ["You may borrow half of your vested balance, up to $50,000"]
  answer: |
    Yes. The plan lets you borrow the lesser of 50% of your vested balance or $50k. For example, with $60,000 vested, you could take out as much as $30,000. You can't have more than one loan outstanding at once. [1]

    Repayments come straight out of your paycheck. The standard term is 5 years, which is extended to 15 years if the loan is for your primary residence. Interest is charged at one percentage point above the prime rate. [1]

    Remember that only vested money counts. Your own contributions always do, whereas the employer match vests gradually over three years. [1][2]

    The main risk is changing jobs. If you leave and don't repay within about three months, the remaining balance becomes a withdrawal, which is taxable and may also trigger the 10% early withdrawal penalty. [1]
- question: I am a new hire. What do I need to know about the plan?
  chunks: [pension.md#Contributions, pension.md#Funds, pension.md#Loans and leaving]
  quotes: [Employees are enrolled automatically after 60 days at 4% of pay]
  answer: |
    Welcome aboard! Here are the essentials.

    ### Getting in
    You don't have to do anything: enrollment is automatic after 60 days, starting at 4% of your pay [1]. The plan is for employees only, so interns and contractors can't join [1].

    ### Automatic increases
    Every January your rate goes up by 1 percentage point (to 5%, then 6%, and so on) and stops at 10% [1]. You're free to opt out [1].

    ### Vesting

    | Years of service | Match you keep |
    |---|---|
    | Less than 1 | 0% |
    | 1 | 25% [1] |
    | 2 | 50% [1] |
    | 3 or more | 100% [1] |

    ### Investments and access
    Contributions are invested in the Target Date fund by default, at an annual fee of 0.12% [2]. The money is meant for retirement, so early withdrawals are generally penalised, but loans of up to $50,000 are available [3].
- question: Write an executive summary of the outage.
  chunks: [outage.md#Timeline, outage.md#Cause, outage.md#Actions]
  quotes: [service was restored at 10:26, a query on the `orders` table that had no index]
  answer: |
    ## Executive summary

    **What happened.** Checkout was severely degraded for 72 minutes, from 09:14 to 10:26 UTC, following the deployment of release 7.31 [1]. At the peak, nearly two thirds of checkout attempts were failing [1].

    **Impact.** Roughly 18,400 orders with a combined value of $1.1M did not go through, although customers re-placed 71% of them within 24 hours [1]. There was no data loss and there were no duplicate charges [1].

    **Root cause.** An unindexed database query used up all 200 PostgreSQL connections, and client retries made the overload worse [2].

    **Response.** The team restored service by rolling back the release [1]. Three of the five follow-up actions are complete, and the remaining two are due by the end of May [3]. Each affected customer was sent a $10 voucher [3].
- question: Why was the bug not caught earlier?
  chunks: [outage.md#Cause, outage.md#Timeline, outage.md#Actions]
  quotes: [Staging did not reveal the fault]
  answer: |
    Three separate safeguards failed to catch it [1][2].

    1. **Staging was too small.** It contains just 10,000 orders, versus 90 million in production, so the missing index made no noticeable difference there [1].
    2. **The canary was off.** It was disabled for a migration in February, and nobody re-enabled it [1].
    3. **Alerting was slow.** Because the alert used a 15-minute average, it fired at 09:32, a full 18 minutes after the deploy [2].

    Diagnosis was then delayed further, as the engineer on call initially thought that the payment provider was at fault [2].

    ### Has this been fixed?
    Partly. The canary is enabled again and receives 5% of traffic, and the alert window has been cut from 15 minutes to 2 [2][3]. Staging does not have production-sized data yet; the Data team is due to deliver that by May 31 [3].
- question: Explain the technical root cause.
  chunks: [outage.md#Cause, outage.md#Actions]
  quotes: [exhausted the PostgreSQL pool of 200 connections]
  answer: |
    The outage was a classic case of **connection pool exhaustion** [1].

    ### The chain of events
    - The release introduced a new query against `orders`, and no index existed to support it [1].
    - Latency per call jumped from 15 ms to 4 s, more than 250 times slower [1].
    - These slow calls tied up every one of the 200 connections in the Postgres pool [1].
    - Clients then retried failed requests 3 times with no backoff, amplifying the load [1].

    ### Why not just add connections?
    The team did consider increasing the pool size, but decided against it, because a bigger pool would not prevent exhaustion, only postpone it [2].

    ### The actual fix
    The Payments team has added the index [2]. The retry problem is being handled by the Mobile team, which will add exponential backoff by April 30 [2].
- question: What is the status of the follow-up work?
  chunks: [outage.md#Actions, outage.md#Cause]
  quotes: [Add exponential backoff to clients]
  answer: |
    Of the five action items, **three are done (60%) and two are still open** [1].

    #### Completed
    | Owner | Item |
    |---|---|
    | Payments | Missing index added [1] |
    | Platform | Canary switched back on for 5% of traffic [1] |
    | Observability | Alert window reduced to two minutes [1] |

    #### Outstanding
    | Owner | Item | Deadline |
    |---|---|---|
    | Mobile | Exponential backoff in clients | Apr 30 [1] |
    | Data | Production-sized data in staging | May 31 [1] |

    Until the last two are finished, some risk remains. Clients still retry without any backoff, which is what multiplied the load during the incident [1][2]. Likewise, staging is 9,000 times smaller than production, so a similar slow query might not show up there [2].

    One proposal, enlarging the connection pool, was not adopted [1].
- question: What should support tell customers about the outage?
  chunks: [outage.md#Timeline, outage.md#Actions]
  quotes: [No customer was charged twice and no data was lost]
  answer: |
    Here are some talking points you can use:

    **"What happened?"**
    A software update caused many checkouts to fail for a little over an hour, until it was reversed at 10:26 UTC [1]. The rest of the site, including search and browsing, was not affected [1].

    **"Was I double charged?"**
    No. Customers were not charged twice, even if they tried again [1].

    **"Is my data safe?"**
    Yes, none of it was lost [1].

    **"Do I need to reorder?"**
    If the order failed, yes. Most failed orders were placed again within a day, but about 29% were not [1].

    **"Will I be compensated?"**
    Everyone affected has been given a voucher worth $10 [2].

    **"Could it happen again?"**
    The underlying problem has been fixed, and monitoring now reacts within 2 minutes instead of 15 [1][2].
- question: Air-source or ground-source?
  chunks: [heat-pump.md#Types, heat-pump.md#Grants]
  quotes: ["Air-source units cost £8,000 to £14,000"]
  answer: |
    For most homes, **air-source is the cheaper and simpler choice**, while ground-source is more efficient and lasts longer [1].

    | | Air-source | Ground-source |
    |---|---|---|
    | Heat per kWh of electricity | ~3 kWh | ~4 kWh [1] |
    | Price | £8k–£14k | £20k–£35k [1] |
    | Price after grant | £500–£6,500 | £12,500–£27,500 [1][2] |
    | Lifespan | 15 years | 25 years [1] |

    An air-source unit can be fitted in three days, and keeps working at temperatures as low as −20°C, although it becomes less efficient as it gets colder [1]. A ground-source system involves digging a trench or drilling a borehole, but you can expect it to last a decade longer [1].

    The grant is the same £7,500 whichever you pick, so it covers a much larger share of an air-source installation [1][2]. Both comfortably beat a gas boiler, at around 90% efficiency [1].
- question: Am I eligible for the grant?
  chunks: [heat-pump.md#Grants]
  quotes: [New builds and hybrid systems do not qualify]
  answer: |
    You probably are, as long as you own the property and are replacing an existing heating system [1].

    **You qualify if:**
    - You are a homeowner or a landlord [1]
    - Your current heating runs on gas, oil or electricity [1]
    - You use a certified installer [1]

    **You don't qualify if:**
    - The property is a new build [1]
    - You want a hybrid system [1]

    Your income doesn't matter, since the Warm Homes grant is not means-tested [1].

    ### How to claim
    You don't apply yourself. The installer applies on your behalf and takes the £7,500 off your invoice [1]. Once issued, the voucher is valid for 3 months for an air-source pump, or 6 months for a ground-source one [1]. Be sure to act before the scheme ends in March 2028 [1].
- question: How do I run a heat pump efficiently?
  chunks: [heat-pump.md#Running one, heat-pump.md#Types]
  quotes: [most efficient at flow temperatures of 35 to 45 °C]
  answer: |
    The golden rule is **low and steady**. Unlike a boiler, which runs at 70 °C, a heat pump performs best with a flow temperature between 35 and 45 °C [1].

    ## Do
    - Keep it running continuously rather than switching it on and off [1].
    - Limit any night-time setback to 3 degrees or less [1].
    - Have it serviced once a year, or you could lose the warranty [1].
    - Let the cylinder reach 60 °C once a week to kill Legionella bacteria [1].

    ## Don't
    - Cover the outdoor unit [1].
    - Worry about steam coming off it, which is just the defrost cycle [1].

    Run this way, an air-source model should give you about three units of heat for every unit of electricity, or roughly 300% efficiency [2]. Expect somewhat lower performance during cold snaps [2].
- question: What would I have to change in my house?
  chunks: [heat-pump.md#Running one, heat-pump.md#Grants, heat-pump.md#Types]
  quotes: [underfloor heating is ideal but not required]
  answer: |
    Probably less than you think. Because the water in the system is cooler than with a boiler (35–45 °C versus 70 °C), a few of your radiators might have to be replaced with bigger ones. You do not need underfloor heating, although it works very well with a heat pump. You will need a hot water cylinder, so plan some space for that. [1]

    Outside, the work depends on the type. Installing an air-source unit is a three-day job, whereas a ground-source system requires either a trench or a borehole. [3]

    As for paperwork, you normally don't need planning permission. It is required in only two cases: if your home is a listed building, or if the noise at a neighbour's window would be above 42 decibels. Your installer handles the grant application for you. [2]
- question: What are common myths about heat pumps?
  chunks: [heat-pump.md#Types, heat-pump.md#Running one, heat-pump.md#Grants]
  quotes: [A heat pump moves heat rather than making it]
  answer: |
    ### Myth 1: "They don't work in the cold"
    Air-source units continue to operate down to -20 °C [1]. It's true that efficiency falls in cold weather, but they do not stop working [1].

    ### Myth 2: "They're just electric heaters"
    A heat pump doesn't make heat, it moves it [1]. That is how it can supply 3 to 4 kWh of heat from 1 kWh of electricity [1].

    ### Myth 3: "You need underfloor heating"
    Underfloor heating is optional, and radiators work too if they are large enough [2].

    ### Myth 4: "Grants are only for low earners"
    The £7,500 grant is available regardless of income, and even landlords can get it [3].

    ### Myth 5: "You should turn it off at night"
    It is better to leave the system on and lower it by up to three degrees [2].
- question: What do I need to apply?
  chunks: [graduate.md#Admission]
  quotes: [a GPA of at least 3.0, The GRE is not required]
  answer: |
    ## Entry requirements
    - An undergraduate degree with a minimum GPA of **3.0** [1]
    - Prior coursework in statistics and linear algebra [1]
    - For non-native English speakers, a score of 7.0 on IELTS or 100 on TOEFL (waived if you studied for your degree in English) [1]

    You do **not** have to take the GRE [1].

    ## What to submit
    1. Your academic transcript [1]
    2. Two letters of recommendation [1]
    3. A personal statement of no more than 800 words [1]
    4. The $75 application fee [1]

    ## Deadlines
    Apply by **15 January** if you want to be considered for funding; otherwise you have until **1 April** [1].

    Admission is competitive. The acceptance rate in 2023 was 15%, with 96 offers made to 640 applicants, so it's worth preparing your statement carefully [1].
- question: How much will the whole degree cost?
  chunks: [graduate.md#Costs, graduate.md#Study, graduate.md#Admission]
  quotes: ["Tuition is $900 a credit for residents and $1,500 for others"]
  answer: |
    Total tuition is **$32,400 for residents** and **$54,000 for non-residents**, based on the 36 credits needed to graduate [1][2].

    | Item | Resident | Non-resident |
    |---|---|---|
    | Per credit | $900 | $1,500 [1] |
    | 36 credits | $32,400 | $54,000 [1][2] |
    | Health insurance per year | $2,400 | $2,400 [1] |

    On top of that there's a $75 application fee and a $500 deposit, which you can't get back [1][3].

    ### Ways to pay less
    - **Teaching assistantship:** cuts tuition by 50% and pays a stipend of $8,000 per semester [1]. There are only 20, and they are limited to full-time students [1].
    - **Transfer credit:** bringing in the maximum of six credits would save a resident $5,400 [1][2].
    - **Insurance waiver:** health insurance is not compulsory if you already have equivalent cover [1].
- question: Can I do the degree while working full time?
  chunks: [graduate.md#Study, graduate.md#Costs]
  quotes: [part-time students have up to five years]
  answer: |
    Yes, there is a part-time route, which gives you a maximum of five years to finish instead of the usual three semesters [1].

    However, **the degree can't be completed fully online**. The core courses, which account for half of the 36 credits, are not taught online and require you to be on campus [1]. Only the electives (12 credits, or one third of the programme) can be taken remotely [1]. For the final 6 credits, you can do an industry project in place of a thesis, which may fit well with your job [1].

    There are financial trade-offs too. As a part-time student you would be ineligible for a teaching assistantship [2]. And if work gets busy and you need to drop out of a semester, do it early: you get a 100% refund in the first two weeks, 50% up to week 4, and nothing after that [2].
- question: What happens if I struggle academically?
  chunks: [graduate.md#Study, graduate.md#Costs]
  quotes: [A failed course may be repeated once]
  answer: |
    One bad result won't end your studies, but there are limits you should know about.

    ### If your grades slip
    You need to maintain a GPA of 3.0 or above [1]. Dropping under that level puts you on academic probation, which lasts a single semester [1].

    ### If you fail a course
    You're allowed one retake [1]. A course can't be repeated a second time [1].

    ### If you want to withdraw

    | When | Refund |
    |---|---|
    | Weeks 1–2 | Full [2] |
    | Weeks 3–4 | Half [2] |
    | Week 5 onward | None [2] |

    The $500 deposit is not refunded in any case [2].

    ### Lightening the load
    Moving to part-time study would give you up to 5 years to graduate [1]. Bear in mind that you would have to give up any assistantship, along with its 15 weekly hours of work and its tuition waiver [2].
- question: I want a PhD later and need funding. What should I do?
  chunks: [graduate.md#Admission, graduate.md#Study, graduate.md#Costs]
  quotes: [The thesis is recommended for those who plan a PhD]
  answer: |
    Here's a plan that covers both goals:

    1. **Apply early.** The funding deadline is Jan. 15, about two and a half months ahead of the general April 1 deadline [1].
    2. **Enrol full time.** Only full-time students can hold a teaching assistantship (TA) [3].
    3. **Go for a TA position.** In exchange for 15 hours of work per week, you receive $8,000 each semester and pay only half of the tuition [3]. Over three semesters, the pay adds up to $24,000 [2][3].
    4. **Choose the thesis.** It is worth 6 credits, the same as the industry project, and it's the recommended option for future doctoral students [2].

    Funding is not guaranteed, though. There are 20 assistantships, while 96 students were admitted in 2023 [1][3]. Without one, you'd pay the full rate of $900 or $1,500 per credit, depending on residency [3].
- question: How do I make a starter?
  chunks: [sourdough.md#The starter]
  quotes: [It is ready in 7 to 10 days]
  answer: |
    A starter is simply wild yeast and lactic acid bacteria living in flour and water, and making one takes a week to ten days [1].

    ### Method
    - **Day 1:** Stir together equal weights of rye flour and water, 50 g of each [1]. Don't use chlorinated water [1].
    - **Day 2 onward:** Throw away half, then add another 50 g of flour and 50 g of water every 24 hours [1].
    - **Around day 3:** Activity often slows down. This is not a problem, so keep going [1].
    - **Days 7–10:** It's ready once it doubles in size in 6 hours or less [1].

    ### Is it still good?
    A layer of gray liquid (often called "hooch") is not harmful and just means that it needs feeding [1]. Mold or pink streaks are different, and you should discard the whole thing [1].

    Once established, it can live in the refrigerator with one feed a week [1].
- question: Give me the recipe for two loaves.
  chunks: [sourdough.md#The loaf]
  quotes: ["500 g of bread flour, 350 g of water"]
  answer: |
    The recipe makes one loaf, so I've doubled the quantities [1].

    ## Ingredients
    - 1 kg bread flour [1]
    - 700 g water (70% hydration) [1]
    - 200 g starter [1]
    - 20 g salt [1]

    ## Steps
    1. Mix the flour and water, and leave for 60 minutes [1].
    2. Add the starter and salt [1].
    3. Do 4 sets of folds at half-hour intervals [1].
    4. Let the dough ferment for around 5 hours at 24 °C (75 °F), until it has risen by 50% [1].
    5. Divide, shape and refrigerate overnight, for 12–16 hours [1].
    6. Bake covered in a hot Dutch oven for 20 minutes at 250 °C (480 °F) [1].
    7. Remove the lid, reduce to 230 °C and bake for a further 25 minutes [1].

    Each loaf needs 45 minutes in the oven altogether, and should cool for two hours before you cut it [1].
- question: Why is my bread dense and gummy?
  chunks: [sourdough.md#Faults and keeping, sourdough.md#The loaf, sourdough.md#The starter]
  quotes: [A gummy crumb comes from slicing too early]
  answer: |
    These are most likely two separate problems, and both are easy to fix.

    **Dense crumb → underproofing.** If the loaf is heavy with a few big tunnels, it didn't ferment for long enough [1]. Go by volume and not by the clock: bulk fermentation isn't finished until the dough has grown by half, which takes roughly five hours at 24 °C [2]. Also check that your starter is active enough to double within 6 hours [3].

    **Gummy crumb → cut too soon.** Slicing the bread while it's warm makes the inside gummy [1]. Wait a full 2 hours after baking [2].

    For comparison, here is what other faults look like:

    | Symptom | Cause |
    |---|---|
    | Flat and very sour | Overproofed [1] |
    | Pale crust | Not enough steam [1] |

    Try changing one thing at a time, so that you can tell what helped.
- question: How should I store it, and can my coeliac friend eat it?
  chunks: [sourdough.md#Faults and keeping, sourdough.md#The starter]
  quotes: [Sourdough is not gluten-free]
  answer: |
    ### Your friend
    **No, please don't serve it to them.** Sourdough still contains gluten, so it is not safe for anyone with celiac disease [1].

    ### Storing the bread
    - **On the counter:** place it cut side down, and it will stay good for 4 days [1].
    - **In the freezer:** slice it first, and it will last for up to 3 months [1].
    - **In the fridge:** avoid this, because refrigerated bread goes stale more quickly [1].

    ### Storing the starter
    The advice is the opposite for your starter, which does well in the fridge and only has to be fed once every seven days there [2]. If grey liquid collects on top, it's hungry rather than spoiled [2].

    **In summary:** keep the loaf out of the fridge, freeze whatever you won't eat within four days, and find a gluten-free alternative for your friend [1].
- question: How do I get a tangier loaf with a darker crust?
  chunks: [sourdough.md#Faults and keeping, sourdough.md#The loaf]
  quotes: [Longer chilling and whole grains increase sourness]
  answer: |
    For more tang, you have two levers: time in the fridge and the type of flour. A longer cold proof makes the bread more sour, so aim for the top of the 12 to 16 hour range. You can also swap some of the 500 g of bread flour for whole grain flour, which boosts sourness as well. [1][2]

    Just don't overdo it. If the loaf spreads out flat and the flavour is extremely sour, you have overproofed it. [1]

    For the crust, steam is the key, as a pale crust is a sign that there wasn't enough. Preheat your Dutch oven to 250 °C and do not lift the lid for the first 20 minutes. Then take the lid off, turn the oven down by 20 degrees, and give it another 25 minutes to brown. [1][2]
- question: How can we get out of this contract?
  chunks: [services-agreement.md#Fees and term, services-agreement.md#Service levels, services-agreement.md#Data and liability]
  quotes: [There is no termination for convenience]
  answer: |
    You can't simply cancel whenever you like, because the agreement does not allow termination for convenience [1]. There are, however, **three ways out**:

    1. **Non-renewal (Section 4.3).** Give written notice at least 90 days before the two-year initial term ends [1]. If you miss that window, the contract automatically renews for another year [1].
    2. **Material breach (Section 4.5).** You can terminate if Corvid commits a material breach and fails to cure it within 30 days [1].
    3. **Persistent downtime (Section 6.4).** You may also leave if the 99.9% availability target is missed for 3 months in a row [2].

    ### After termination
    You will have 60 days to export your data, after which Corvid deletes it [3].

    *This is a summary of the text rather than legal advice, so check with counsel before you serve notice.*
- question: Uptime was 98.5% last month and we pay $4,000. What do we get?
  chunks: [services-agreement.md#Service levels]
  quotes: [25% below 99.0%]
  answer: |
    You're entitled to a **25% service credit, which is $1,000** on a $4,000 monthly fee [1].

    | Monthly uptime | Credit |
    |---|---|
    | 99.9% or higher | None [1] |
    | 99.0% to under 99.9% | 10% [1] |
    | 95.0% to under 99.0% | 25% [1] |
    | Under 95.0% | 50% [1] |

    Availability of 98.5% is below 99.0% but above 95.0%, which puts you in the second credit tier [1].

    **Before you claim, note that:**
    - Credits aren't automatic, and you have 30 days to request them [1].
    - You will receive a credit, not a cash payment [1].
    - Planned maintenance doesn't count as downtime if it was announced three days in advance [1].

    One bad month does not give you the right to terminate. That takes three consecutive months below the target [1].
- question: How is our data protected?
  chunks: [services-agreement.md#Data and liability, services-agreement.md#Service levels]
  quotes: [Corvid shall report a breach within 48 hours]
  answer: |
    The agreement contains several protections for your data, mainly in clause 8 [1].

    - **Ownership:** The data remains yours, not Corvid's [1].
    - **AI training:** Corvid is prohibited from using it to train models [1].
    - **Location:** It is stored in Frankfurt, Germany, with backups in Dublin, Ireland, so both sites are in the EU [1].
    - **Breach notification:** You must be told of a breach within two days [1].
    - **Exit:** Your data is not deleted until 60 days after termination, and you can export it in the meantime [1].

    If a data breach does occur, a higher liability cap applies, equal to 3× the fees for the previous 12 months [1]. Critical incidents are also covered by 24/7 support, with a one-hour response time [2].

    Overall, these terms are fairly favourable, although you couldn't recover lost profits or other indirect losses [1].
- question: What are the payment terms?
  chunks: [services-agreement.md#Fees and term]
  quotes: [Invoices are payable within 45 days]
  answer: |
    ## Payment terms

    Payment is **net 45**, meaning that each invoice is due within 45 days (clause 4.1) [1].

    ### Paying late
    Overdue amounts accrue interest at 1.5% per month, equivalent to 18% a year before compounding [1]. On a $10,000 invoice, that would be $150 for each month of delay [1].

    Once an invoice is 30 days past due, Corvid has the right to suspend the service, but it must warn you 10 days beforehand [1]. It may not suspend the service over an invoice that you have disputed [1].

    ### Price increases
    Fees cannot rise during the initial 24-month term [1]. At each renewal, any increase is capped at 5% [1].

    **Key takeaway:** your price is locked for two years, and you should raise any billing dispute promptly to avoid suspension [1].
- question: What are the main risks for us as the customer?
  chunks: [services-agreement.md#Fees and term, services-agreement.md#Service levels, services-agreement.md#Data and liability]
  quotes: [Neither party is liable for indirect loss or lost profits]
  answer: |
    I see four main risks, in descending order of importance.

    | Risk | Why it matters | Clause |
    |---|---|---|
    | Lock-in | You commit to 24 months with no right to cancel for convenience [1] | 4.3, 4.5 |
    | Limited liability | Damages are capped at one year's fees [3] | 9.2 |
    | Weak remedies | Credits never exceed 50% of the monthly fee [2] | 6.2 |
    | Auto-renewal | Missing the 90-day notice adds 12 months [1] | 4.3 |

    The liability cap has two exceptions: it is tripled for data breaches, and liability for fraud is unlimited [3]. Corvid is not liable for your lost profits, even after a long outage, though the same exclusion protects you too [3].

    Support for non-critical issues is also fairly slow, with responses taking up to two business days [2]. Any dispute would be decided under the law of England [3].
