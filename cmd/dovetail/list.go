package main

type listCmd struct{}
