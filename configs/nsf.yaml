extends: nogueira-2015
dataset:
  name: nsf
