# The public collections. They belong to their makers and are not part of this project.
# docs/datasets.md explains the fields; the recipes are in flexdoc_cli/corpus/public/recipes.py.

files:
  reuters.zip:
    address: https://raw.githubusercontent.com/nltk/nltk_data/550b6625bcef1f2abff2ff770a5a0d272c9c6b2a/packages/corpora/reuters.zip
    members: 'cats\.txt|(?:test|training)/\d+'
    sha256: ad3db8c1a62c16aa5b6d3e2a91d5533288d536ea9de6dbdea20cf6dac57647c6
    unpacked: reuters
    nltk: true
  OpinosisDataset1.0_0.zip:
    address: https://raw.githubusercontent.com/kavgan/opinosis-summarization/7e351ea7cc38402134fded1e157710e12692c978/OpinosisDataset1.0_0.zip
    members: 'topics/[^/]+\.txt\.data'
    sha256: 4cd8dee6ff5421845c46c210fffef2a2ed4d76cdfa62e82b22b2191a5e79bec8
  20news-19997.tar.gz:
    address: http://qwone.com/~jason/20Newsgroups/20news-19997.tar.gz
    members: '[a-z-]+(?:\.[a-z-]+)+/\d+'
    sha256: eb5c4b4ad2a8e2315c870e853bc4617391636ebcdf47fad8451159a519228ad0
    unpacked: 20_newsgroups
  wap.mat:
    address: https://raw.githubusercontent.com/MatPont/Mixture_Model_Consensus/ad0be5f29e018a9c6dc14c452d003932af8cd3e4/Dataset_CLUTO/wap.mat
    sha256: d7a1e6ad89ebb51a2d1a19f417195f13f7827cb45a5a76f171bbc239dfbad32c
  wap.mat.clabel:
    address: https://raw.githubusercontent.com/MatPont/Mixture_Model_Consensus/ad0be5f29e018a9c6dc14c452d003932af8cd3e4/Dataset_CLUTO/wap.mat.clabel
    sha256: bc5613cef925287251938c8da812b5f2517476bb633285e270995d5f60f1b6b4
  wap.mat.rclass:
    address: https://raw.githubusercontent.com/MatPont/Mixture_Model_Consensus/ad0be5f29e018a9c6dc14c452d003932af8cd3e4/Dataset_CLUTO/wap.mat.rclass
    sha256: 5b0ec740b61d8bc53b7b48ee3b3d4987f8abd359512eb1ddd657fa7981b25b82
  hitech.mat:
    address: https://raw.githubusercontent.com/MatPont/Mixture_Model_Consensus/ad0be5f29e018a9c6dc14c452d003932af8cd3e4/Dataset_CLUTO/hitech.mat
    sha256: 608b76cf8e6c37e945885d0c39869853c20ee4c7b2d7ecc8734999a254cb281f
  hitech.mat.clabel:
    address: https://raw.githubusercontent.com/MatPont/Mixture_Model_Consensus/ad0be5f29e018a9c6dc14c452d003932af8cd3e4/Dataset_CLUTO/hitech.mat.clabel
    sha256: 2c23226d2d57cc4facd3413abb86fe109b76c3353f9ff0422fd26595d45bdeb3
  hitech.mat.rclass:
    address: https://raw.githubusercontent.com/MatPont/Mixture_Model_Consensus/ad0be5f29e018a9c6dc14c452d003932af8cd3e4/Dataset_CLUTO/hitech.mat.rclass
    sha256: cc82ed0e58d716d8a2d6056cdb6387877d46bd5ede4e217b688551302ddca2fa
  bases.7z:
    address: https://raw.githubusercontent.com/niltonvasques/tcc-fuzzy-clustering/0c1e3368ba81436170c228c98a304dbe571da034/data/bases.7z
    sha256: ed188bfd3ffc7b290ed2e9a6f555dfb53c39f0f56d54378067fbf5051d306373
  dbworld.zip:
    address: https://raw.githubusercontent.com/lioritan/Thesis/d96c80a554cba802d344d8a9fc2fe27c9c2affa5/dbworld.zip
    members: 'dbworld_\w+\.arff'
    sha256: 028916c73661aa77883ecb2234cb69c2d87290520a085d65c146dc109291d44d
  webkb-train-stemmed.txt:
    address: https://raw.githubusercontent.com/johnsonj561/LibSVM-Text-Classification/a014ba5196d1b6fd50a154749579dd3cf5e41996/data/webkb-train-stemmed.txt
    sha256: 5cd71f89603cb48261c2f8fbf59a611383ef9b9f7b1007f18fcdbbeba62f7334
  webkb-test-stemmed.txt:
    address: https://raw.githubusercontent.com/johnsonj561/LibSVM-Text-Classification/a014ba5196d1b6fd50a154749579dd3cf5e41996/data/webkb-test-stemmed.txt
    sha256: 2a58c52f4f77cbdbc3c56a6ceeaca2da7c569d743a4fefe8168f3dbfe9222ef4
  farm-ads-vect:
    address: https://raw.githubusercontent.com/yweng0828/for-Farm-ads/a0925a4c2e6cfa05b5fb3d0221a2d6f501943abe/data/farm-ads-vect
    sha256: cee9de7aef56080a983cfddc22f2fae4dc9fea0804b3d033281c0b4288a4bb11
  farm-ads-attributes.txt:
    address: https://raw.githubusercontent.com/bos-hieu/Classify-the-Farm-Ads-data-set/c8385ee423e9454d5e69e04758f37c28093229b9/Farm_Ads/data/attributes.txt
    sha256: 2455f7cd3737a87ae5db440eae971f7429f1b63da7d73696da7ecb68fba484fb
  banking77-test.csv:
    address: https://raw.githubusercontent.com/PolyAI-LDN/task-specific-datasets/57ec275d8078af65b7731c2a98be812d844a6d6b/banking_data/test.csv
    sha256: d12d6e3bc4c3103966ae786dc435913c0c563dfa328f5a3646d0e62cfeeb474d
  ReutersTranscribedSubset.zip:
    # No digest is known, so only the collection's counts are checked.
    address: http://kdd.ics.uci.edu/databases/reuters_transcribed/ReutersTranscribedSubset.zip
    members: '.+'
    unpacked: transcriptions

collections:
  demo:
    title: SciPy docstrings
    credit: The SciPy developers
    terms: BSD 3-Clause
    files: []
    recipe: docstrings
    settings:
      subpackages: [fft, linalg, ndimage, optimize, stats]
      per_class: 70
    classes: 5
    note: Read from the installed SciPy, so its size and scores follow that version.

  # Nogueira et al.

  reuters:
    title: Reuters-21578
    credit: &reuters Reuters Ltd. and Carnegie Group (Distribution 1.0, ApteMod split)
    terms: &research Research only
    files: [reuters.zip]
    recipe: reuters
    settings: {part: test, stories_per_topic: [10, 100]}
    documents: 1051
    classes: 43
    note: >-
      A row per test story and topic, for topics with 10 to 100 test stories: 767 stories, some in
      several classes. The paper has one row more.

  opinosis:
    title: Opinosis
    credit: Ganesan, Zhai and Han (2010)
    terms: &cite No licence is known to us; credit its makers
    files: [OpinosisDataset1.0_0.zip]
    recipe: opinosis
    settings:
      classes: &products
        hotels: bestwestern|holiday_inn|swissotel
        cars: honda|toyota
        electronics: .
    documents: 51
    classes: 3
    note: Each file of review sentences is a document, classed by the product that it is about.

  20newsgroups:
    title: 20 Newsgroups, science
    credit: &lang Lang (1995)
    terms: *cite
    files: [20news-19997.tar.gz]
    recipe: newsgroups
    settings: {prefix: sci., last: 500}
    documents: 2000
    classes: 4
    note: The last 500 articles of each sci.* group, without the headers that name the group.

  wap:
    title: WAP
    credit: WebACE (Han et al. 1998); matrix from Karypis's CLUTO collection
    terms: *cite
    files: [wap.mat, wap.mat.clabel, wap.mat.rclass]
    recipe: cluto
    documents: 1560
    classes: 20
    n_terms: 8460

  hitech:
    title: Hitech
    credit: TREC; matrix from Nilton Vasques's thesis repository
    terms: &vasques The repository is under the MIT licence; the texts stay their makers'
    files: [bases.7z]
    recipe: pretext
    settings: {folder: bases/Hitech_menor, classes: &folder '([^/]+)/[^/]+$'}
    documents: 600
    classes: 6
    n_terms: 6593
    note: PreTexT weights. These 600 documents cannot be identified among those of hitech-all.

  nsf:
    title: NSF abstracts
    credit: US National Science Foundation; matrix from Nilton Vasques's thesis repository
    terms: *vasques
    files: [bases.7z]
    recipe: pretext
    settings: {folder: bases/NSF_menor, classes: *folder, rows: 1600}
    documents: 1600
    classes: 16
    n_terms: 2804
    note: PreTexT weights. The file lists each document twice; the second copies are left out.

  reuters-pretext:
    title: Reuters-21578, PreTexT matrix
    credit: Reuters Ltd. and Carnegie Group; matrix from Nilton Vasques's thesis repository
    terms: *research
    files: [bases.7z]
    recipe: pretext
    settings: {folder: bases/Reuters, classes: *folder}
    documents: 1052
    classes: 43
    n_terms: 3923
    note: The rows of reuters, and story 18371 once more, as ship.

  opinosis-pretext:
    title: Opinosis, PreTexT matrix
    credit: Ganesan, Zhai and Han (2010); matrix from Nilton Vasques's thesis repository
    terms: *vasques
    files: [bases.7z]
    recipe: pretext
    settings: {folder: bases/Opinosis, classes: *products}
    documents: 51
    classes: 3
    n_terms: 10784
    note: Its terms are phrases of two to four words, with no single words.

  20newsgroups-pretext:
    title: 20 Newsgroups, science, PreTexT matrix
    credit: Lang (1995); matrix from Nilton Vasques's thesis repository
    terms: *vasques
    files: [bases.7z]
    recipe: pretext
    settings: {folder: bases/20newsGroup/discover, classes: *folder}
    documents: 2000
    classes: 4
    n_terms: 11026
    note: Made from whole articles, whose headers name the class.

  wap-pretext:
    title: WAP, PreTexT matrix
    credit: WebACE (Han et al. 1998); matrix from Nilton Vasques's thesis repository
    terms: *vasques
    files: [bases.7z]
    recipe: pretext
    settings: {folder: bases/WAP/discover, classes: '([^/.]+)\.[^/]*$'}
    documents: 1560
    classes: 20
    n_terms: 8068

  # Zhou et al.

  dbworld:
    title: DBWorld, four files stacked
    credit: &filannino Filannino (2011), UCI Machine Learning Repository
    terms: *cite
    files: [dbworld.zip]
    recipe: dbworld-stacked
    settings: {files: [bodies, bodies_stemmed, subjects, subjects_stemmed]}
    documents: 256
    classes: 4
    n_terms: 4703
    note: >-
      Four encodings of the same 64 e-mails, stacked by column position, with the file as the
      class. This matches the paper's sizes but is not a meaningful task; dbworld-bodies is.

  dbworld-bodies:
    title: DBWorld e-mail bodies
    credit: *filannino
    terms: *cite
    files: [dbworld.zip]
    recipe: dbworld
    settings: {file: bodies}
    documents: 64
    classes: 2
    n_terms: 4702

  webkb:
    title: WebKB
    credit: Craven et al. (1998); stemmed by Cardoso-Cachopo
    terms: *cite
    files: [webkb-train-stemmed.txt, webkb-test-stemmed.txt]
    recipe: webkb
    documents: 4168
    classes: 4
    n_terms: 7287
    note: The pages of both files that have any words, over the training file's vocabulary.

  farm-ads:
    title: Farm Ads
    credit: Mesterharm and Pazzani (2011), UCI Machine Learning Repository
    terms: *cite
    files: [farm-ads-vect, farm-ads-attributes.txt]
    recipe: farm-ads
    documents: 4143
    classes: 2
    n_terms: 54877
    note: Only 3,217 rows are distinct, so a random split puts copies on both sides.

  transcripts:
    title: Reuters Transcribed Subset
    credit: UCI KDD Archive; stories by Reuters Ltd.
    terms: *research
    files: [ReutersTranscribedSubset.zip]
    recipe: folder-per-class
    documents: 200
    classes: 10
    note: Speech-recognised stories. Untested, as we could not obtain the file.

  transcripts-standin:
    title: Stand-in for the transcripts
    credit: *reuters
    terms: *research
    files: [reuters.zip]
    recipe: reuters-sample
    settings: {topics: 10, per_topic: 20, seed: 0}
    documents: 200
    classes: 10
    note: >-
      A stand-in: 20 stories from each of the ten topics with the most single-topic stories. They
      are clean text, so its scores say nothing about the paper's.

  # Benchmarks

  20newsgroups-all:
    title: 20 Newsgroups
    credit: *lang
    terms: *cite
    files: [20news-19997.tar.gz]
    recipe: newsgroups
    documents: 19997
    classes: 20
    note: Subject and body of every article.

  hitech-all:
    title: Hitech, all documents
    credit: TREC; matrix from Karypis's CLUTO collection
    terms: *cite
    files: [hitech.mat, hitech.mat.clabel, hitech.mat.rclass]
    recipe: cluto
    documents: 2301
    classes: 6
    n_terms: 126373

  banking77:
    title: Banking77, test queries
    credit: Casanueva et al. (2020)
    terms: CC BY 4.0
    files: [banking77-test.csv]
    recipe: banking
    documents: 3080
    classes: 77

  reuters-all:
    title: Reuters-21578, all topics
    credit: *reuters
    terms: *research
    files: [reuters.zip]
    recipe: reuters
    documents: 13328
    classes: 90
    note: A row per story and topic, for all 10,788 stories.
