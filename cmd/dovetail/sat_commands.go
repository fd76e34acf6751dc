package main

type satCommands struct{}
