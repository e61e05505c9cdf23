package room

import "strings"

// No word here remarks on a body, a colour of skin or a mind, and none is a playground insult.
var (
	friendlyAdjectives = strings.Fields(`
		Agile Amazing Arctic Bold Bouncy Brave Breezy Bright Calm Cheerful Clever Cosmic Cozy
		Curious Dancing Daring Dazzling Eager Electric Epic Fearless Festive Flying Friendly Frosty
		Gallant Gentle Gliding Glowing Golden Graceful Happy Helpful Heroic Honest Jazzy Jolly
		Joyful Jumping Kind Lively Loyal Lucky Lunar Magic Merry Mighty Musical Nimble Noble
		Patient Peaceful Plucky Polite Quick Radiant Rapid Roaming Royal Shiny Silver Smiling Snowy
		Solar Sparkly Speedy Starry Sunny Super Swift Turbo`)
	friendlyAnimals = strings.Fields(`
		Alpaca Antelope Axolotl Badger Bison Bobcat Bumblebee Butterfly Capybara Caribou Cheetah
		Chipmunk Condor Cricket Dolphin Dove Dragon Eagle Elk Falcon Finch Firefly Flamingo Gazelle
		Gecko Giraffe Griffin Hamster Hawk Hedgehog Heron Ibis Iguana Jaguar Kangaroo Kestrel Kiwi
		Koala Lark Leopard Lion Llama Lobster Lynx Marmot Meerkat Narwhal Ocelot Octopus Orca Osprey
		Otter Owl Panda Parrot Pelican Penguin Phoenix Puffin Quokka Rabbit Robin Seahorse Sparrow
		Squirrel Starfish Swan Tiger Toucan Turtle Wombat Zebra`)
)

// FriendlyName returns the nth of 5,112 two-word names that are safe for a classroom, such as
// "Brave Otter". No two have the same [NameKey]. Counting up from any n gives all of them before
// one repeats, and neighbours share neither word.
func FriendlyName(n uint64) string {
	// The lists' lengths share no factor, so the two remainders run through every pair. Strides
	// that share none with them either keep neighbours out of alphabetical order.
	adjectives, animals := uint64(len(friendlyAdjectives)), uint64(len(friendlyAnimals))
	return friendlyAdjectives[n%adjectives*29%adjectives] + " " + friendlyAnimals[n%animals*31%animals]
}
