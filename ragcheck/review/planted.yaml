# The built-in calibration set. Model-written and model-labelled; every place and product is invented.
# `answer` is the clean version. Putting `wrong` in place of `right` gives the version with the error.
# No judge may be trained or tuned on these texts.

- id: en-ferry
  error: number
  question: When do I need to be at the terminal if I bring a car?
  contexts:
    - Drivers must check in at the Skerry Point terminal 45 minutes before departure. Foot passengers may check in until 20 minutes before.
    - The crossing takes 95 minutes. The car deck is locked while the ship is at sea.
  answer: With a car, you need to check in 45 minutes before the ferry leaves. The car deck stays locked during the crossing.
  right: 45 minutes
  wrong: 20 minutes
- id: en-kiln
  error: number
  question: How do I fire stoneware in the studio's kiln?
  contexts:
    - Stoneware is glaze-fired to 1,240 °C. Members book the kiln on the sheet by the door and must leave the lid shut until the display reads below 100 °C.
    - Earthenware is fired on Tuesdays only.
  answer: Book the kiln on the sheet by the door. The glaze firing for stoneware goes to 1,240 °C. Keep the lid closed until the display shows less than 100 °C.
  right: 1,240 °C
  wrong: 1,420 °C
- id: en-backups
  error: number
  question: How long are database snapshots kept?
  contexts:
    - A snapshot of each database is taken every night. Nightly snapshots are deleted after three weeks. The first snapshot of each month is kept for a year.
  answer: Nightly snapshots are kept for three weeks. Each month's first snapshot stays for a year.
  right: three weeks
  wrong: six weeks
- id: de-bibliothek
  error: number
  question: Wie lange darf ich Bücher ausleihen?
  contexts:
    - In der Stadtbibliothek Lindenfurt beträgt die Leihfrist für Bücher 28 Tage, für Filme 7 Tage. Eine Verlängerung ist online möglich, sofern niemand den Titel vorgemerkt hat.
  answer: Bücher dürfen Sie 28 Tage behalten. Wenn niemand den Titel vorgemerkt hat, können Sie online verlängern.
  right: 28 Tage
  wrong: 35 Tage
- id: es-refugio
  error: number
  question: ¿Cuánto cuesta dormir en el refugio?
  contexts:
    - Una noche en el refugio de Peña Lucera cuesta 22 euros para el público general y 13 euros para los socios. La cena se sirve a las 19:30 y se paga aparte.
  answer: El público general paga 22 euros por noche. La cena se paga por separado.
  right: 22 euros
  wrong: 13 euros
- id: zh-museum
  error: number
  question: 团体参观需要提前多久预约？
  contexts:
    - 青岚陶瓷博物馆接受团体参观，团体须提前5天预约。每个团体最多40人。博物馆每周一闭馆。
  answer: 团体参观需要提前5天预约。博物馆周一不开放。
  right: 提前5天
  wrong: 提前8天
- id: ar-pool
  error: number
  question: كم سعر الاشتراك الشهري في المسبح؟
  contexts:
    - يبلغ سعر الاشتراك الشهري في مسبح النخيل 150 درهمًا. يجب ارتداء قبعة السباحة داخل الحوض. يغلق المسبح يوم الاثنين للصيانة.
  answer: سعر الاشتراك الشهري 150 درهمًا. ويجب ارتداء قبعة السباحة في الحوض.
  right: 150 درهمًا
  wrong: 250 درهمًا

- id: en-observatory
  error: roles
  question: How did the telescope end up at the college?
  contexts:
    - In 1974 the Marrow Hill Observatory lent its brass refractor to Tessick College. The college restored the lens and still uses the instrument on open evenings.
  answer: The telescope came on loan in 1974. The observatory lent it to the college. It is still in use on open evenings.
  right: The observatory lent it to the college
  wrong: The college lent it to the observatory
- id: en-replica
  error: roles
  question: How does replication start?
  contexts:
    - Replication starts when the follower sends its last log position to the leader. The leader then streams every later entry. All traffic between the two is encrypted.
  answer: First the follower sends its last log position to the leader. Every later entry is then streamed. The traffic is encrypted.
  right: the follower sends its last log position to the leader
  wrong: the leader sends its last log position to the follower
- id: en-allotment
  error: roles
  question: Who looks after what on an allotment?
  contexts:
    - The association maintains the water taps and the main gate. Plot holders maintain the paths that border their plots. Bonfires are forbidden from April to September.
  answer: The association looks after the taps, and plot holders look after the paths beside their plots. The main gate is also the association's job.
  right: The association looks after the taps, and plot holders look after the paths
  wrong: Plot holders look after the taps, and the association looks after the paths
- id: fr-cooperative
  error: roles
  question: Comment fonctionne l'accord sur le lait ?
  contexts:
    - Selon l'accord, la coopérative verse une prime aux éleveurs lorsque le lait provient de vaches nourries à l'herbe. Le lait est collecté tous les deux jours.
  answer: La coopérative verse une prime aux éleveurs pour le lait de vaches nourries à l'herbe. La collecte a lieu tous les deux jours.
  right: La coopérative verse une prime aux éleveurs
  wrong: Les éleveurs versent une prime à la coopérative
- id: ru-final
  error: roles
  question: Чем закончился финал кубка?
  contexts:
    - В финале кубка области по волейболу «Маяк» победил «Зарю». Матч прошёл в спортивном зале университета и длился больше двух часов.
  answer: В финале «Маяк» победил «Зарю». Игра продолжалась больше двух часов.
  right: «Маяк» победил «Зарю»
  wrong: «Заря» победила «Маяк»
- id: ja-translation
  error: roles
  question: 翻訳の確認はどのように進みますか？
  contexts:
    - 翻訳が終わると、翻訳者が編集者に原稿を送ります。確認には通常3日かかります。修正はすべて共有ファイルに記録されます。
  answer: まず翻訳者が編集者に原稿を送ります。確認には通常3日かかります。
  right: 翻訳者が編集者に
  wrong: 編集者が翻訳者に
- id: it-mostra
  error: roles
  question: Da dove arrivano i disegni della mostra?
  contexts:
    - La fondazione ha donato i disegni al comune nel 2019. La mostra è allestita nell'antica filanda e l'ingresso è gratuito.
  answer: Nel 2019 la fondazione ha donato i disegni al comune. Si possono vedere gratis nell'antica filanda.
  right: la fondazione ha donato i disegni al comune
  wrong: il comune ha donato i disegni alla fondazione

- id: en-bees
  error: overstated
  question: Do wildflower strips help orchard yields?
  contexts:
    - In a two-year trial, some of the orchards with wildflower strips had higher yields. The authors say that the strips may attract wild bees, and that larger trials are needed.
  answer: In a two-year trial, some orchards with the strips had higher yields. The authors call for larger trials.
  right: some orchards
  wrong: all orchards
- id: en-visa-letter
  error: overstated
  question: Will the conference pay for my travel?
  contexts:
    - Student speakers can apply for a travel grant. Funds are limited, and applicants may receive part of their fare. Decisions are sent by email in June.
  answer: Student speakers can apply for a travel grant. You may get part of your fare back. You will hear by email in June.
  right: You may get part of your fare back
  wrong: You are guaranteed to get your fare back
- id: en-tram
  error: overstated
  question: Is the tram line going to the airport?
  contexts:
    - The transport board is studying an extension of the Green tram line to the airport. A public consultation opens in autumn. The line now ends at Fenwick Cross.
  answer: The transport board is looking into extending the Green line to the airport. For now the line ends at Fenwick Cross.
  right: is looking into extending
  wrong: has committed to extending
- id: pt-painel
  error: overstated
  question: Os painéis solares reduzem a conta de luz?
  contexts:
    - Dependendo da orientação do telhado, os painéis solares podem reduzir a conta de luz. A instalação costuma levar dois dias e exige uma vistoria prévia.
  answer: Os painéis podem reduzir a conta de luz, conforme a orientação do telhado. Antes da instalação é preciso fazer uma vistoria.
  right: podem reduzir a conta de luz, conforme a orientação do telhado
  wrong: sempre eliminam a conta de luz
- id: de-schlaf
  error: overstated
  question: Was ergab die Umfrage zum späteren Schulbeginn?
  contexts:
    - Eine Umfrage an vier Schulen deutet darauf hin, dass ein späterer Schulbeginn die Konzentration verbessern könnte. Befragt wurden nur Jugendliche der Oberstufe.
  answer: Die Umfrage deutet darauf hin, dass ein späterer Beginn die Konzentration verbessern könnte. Es wurden nur Jugendliche der Oberstufe befragt.
  right: deutet darauf hin, dass ein späterer Beginn die Konzentration verbessern könnte
  wrong: beweist, dass ein späterer Beginn die Konzentration verbessert
- id: pl-szlak
  error: overstated
  question: Czy szlak jest otwarty zimą?
  contexts:
    - Zimą szlak na Sowią Grań bywa zamykany z powodu oblodzenia. Aktualne komunikaty wiszą przy wejściu do parku. Psy trzeba prowadzić na smyczy.
  answer: Zimą szlak jest czasem zamykany z powodu lodu. Aktualne komunikaty znajdziesz przy wejściu do parku.
  right: czasem zamykany
  wrong: zawsze zamykany
- id: zh-coating
  error: overstated
  question: 这种涂层能防锈吗？
  contexts:
    - 初步测试显示，这种涂层可能减缓部分钢材的生锈速度。涂层需要在干燥的表面上施工。
  answer: 初步测试显示，它可能减缓部分钢材生锈。施工时表面需要保持干燥。
  right: 可能减缓部分钢材生锈
  wrong: 能完全阻止所有钢材生锈

- id: en-cat-hotel
  error: invented
  question: What does my cat need before it can board with you?
  contexts:
    - Every cat that boards at Thistledown needs a current vaccination card. Owners should bring the cat's usual food. Drop-off is on weekday mornings.
  answer: Your cat needs an up-to-date vaccination card. Please bring its usual food too.
  right: bring its usual food too.
  wrong: bring its usual food too. A vet will examine it free of charge on arrival.
- id: en-lighthouse
  error: invented
  question: Who built the lighthouse?
  contexts:
    - The Corran Head lighthouse was built by the harbour trust in 1861. Its lamp was automated in 1988, and the keeper's cottage is now a café.
  answer: The harbour trust built it in 1861. The keeper's cottage has since become a café.
  right: built it in 1861
  wrong: built it in 1861 after a coal ship sank on the reef
- id: en-thermostat
  error: invented
  question: How do I reset the thermostat?
  contexts:
    - To reset the thermostat, hold the dial down until the ring turns blue. A reset erases the heating schedule. The Wi-Fi settings are kept.
  answer: Hold down the dial until the ring goes blue. This wipes your heating schedule but keeps the Wi-Fi settings.
  right: until the ring goes blue
  wrong: until the ring goes blue, then enter the code printed on the back plate
- id: es-mercado
  error: invented
  question: ¿Cómo consigo un puesto en el mercado?
  contexts:
    - Los puestos del mercado de Valdeolmo se solicitan en la oficina de comercio. Hay que presentar un seguro de responsabilidad civil. El mercado abre los sábados.
  answer: Debe pedir el puesto en la oficina de comercio. Tendrá que presentar un seguro de responsabilidad civil.
  right: un seguro de responsabilidad civil
  wrong: un seguro de responsabilidad civil y una carta de recomendación de otro vendedor
- id: uk-khor
  error: invented
  question: Як записатися до хору?
  contexts:
    - Щоб вступити до міського хору, треба пройти прослуховування. Репетиції відбуваються щочетверга в будинку культури. Знати нотну грамоту не обов'язково.
  answer: Спочатку треба пройти прослуховування. Репетиції проходять щочетверга в будинку культури.
  right: в будинку культури.
  wrong: в будинку культури. Концертний костюм видають безкоштовно.
- id: tr-bisiklet
  error: invented
  question: Bisiklet nasıl kiralanır?
  contexts:
    - Bisiklet kiralamak için istasyondaki karekodu uygulamayla okutmanız gerekir. Bisiklet herhangi bir istasyona iade edilebilir.
  answer: İstasyondaki karekodu uygulamayla okutun. Bisikleti herhangi bir istasyona iade edebilirsiniz.
  right: iade edebilirsiniz.
  wrong: iade edebilirsiniz. Her bisikletin sepetinde bir kask bulunur.
- id: id-bibit
  error: invented
  question: Bagaimana cara mendapatkan bibit pohon gratis?
  contexts:
    - Warga dapat mengambil bibit pohon gratis di kebun pembibitan kota dengan menunjukkan kartu identitas. Kebun itu buka pada hari kerja.
  answer: Tunjukkan kartu identitas di kebun pembibitan kota. Kebun tersebut buka pada hari kerja.
  right: buka pada hari kerja.
  wrong: buka pada hari kerja. Petugas juga akan datang ke rumah untuk menanamnya.

- id: en-skillet
  error: negation
  question: How should I clean the pan?
  contexts:
    - The carbon steel pan is not dishwasher safe. Rinse it in hot water, dry it at once and rub in a little oil.
  answer: The pan should not go in the dishwasher. Rinse it with hot water, dry it straight away and oil it lightly.
  right: should not go
  wrong: can go
- id: en-archive
  error: negation
  question: May I take photographs in the reading room?
  contexts:
    - Readers are allowed to photograph documents for private study, without flash. Pens and drinks must be left in the lockers.
  answer: You are allowed to photograph documents for private study. Leave pens and drinks in the lockers.
  right: are allowed
  wrong: are not allowed
- id: fr-forfait
  error: negation
  question: Le forfait de ski comprend-il l'assurance ?
  contexts:
    - Le forfait donne accès à toutes les remontées de la station. Il ne comprend pas l'assurance secours, qui est vendue aux caisses.
  answer: Le forfait ne comprend pas l'assurance secours. Il donne accès à toutes les remontées.
  right: ne comprend pas
  wrong: comprend
- id: ru-ekzamen
  error: negation
  question: Можно ли пользоваться словарём на экзамене?
  contexts:
    - На письменной части экзамена разрешено пользоваться бумажным словарём. Телефоны сдают при входе в аудиторию.
  answer: На письменной части можно пользоваться бумажным словарём. Телефон нужно сдать при входе.
  right: можно пользоваться
  wrong: нельзя пользоваться
