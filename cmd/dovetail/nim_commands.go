package main

type nimCommands struct{}
