package main

type tilingCommands struct{}
