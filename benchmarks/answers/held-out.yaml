# Correct answers with true citations, written and labelled by a language model. Never tune on these.
# They share no source document with tuning.yaml, which describes the format.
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
