# What jobs run in under `--sdm conda`. environment.post-deploy.sh adds semgauge itself.
channels:
  - conda-forge
dependencies:
  - python =3.12
  - beautifulsoup4 >=4.13
  - defusedxml >=0.7
  - gensim =4.4
  - jinja2 =3.1
  - matplotlib-base =3.11
  - networkx >=3.3
  - numba =0.68
  - numpy >=2
  - openpyxl =3.1
  - pandas >=3
  - platformdirs >=4
  - pooch >=1.8
  - rdflib =7.6
  - scikit-learn =1.9
  - scipy >=1.15
  - tqdm >=4.66
  - pip
  - pip:
      - nptyping==2.0.1
      - numba-progress>=1.1
      - oxrdflib>=0.5
      - pecanpy==2.0.9
      - py-horned-owl>=2
      - pyoxigraph>=0.5
      - xopen>=2
