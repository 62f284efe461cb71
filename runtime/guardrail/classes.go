package guardrail

import (
	"slices"

	"rouse/domain"
)

// classes is a set of effects.
type classes uint16

const (
	fileDelete classes = 1 << iota
	writeOutside
	gitCommit
	gitPush
	prCreate
	prPublish
	network
	secretAccess
	packageInstall
	processSpawn
	workspaceMutation

	// anyCommand is all that a shell command can do.
	anyCommand = workspaceMutation - 1
	// onlyLooking are the classes that change nothing.
	onlyLooking = network | secretAccess
)

// effectOfBit is in the order of the constants above.
var effectOfBit = []domain.Effect{
	domain.EffectFileDelete, domain.EffectWriteOutside, domain.EffectGitCommit, domain.EffectGitPush,
	domain.EffectPRCreate, domain.EffectPRPublish, domain.EffectNetworkEgress, domain.EffectSecretAccess,
	domain.EffectPackageInstall, domain.EffectProcessSpawn, domain.EffectWorkspaceMutation,
}

func classOf(effect domain.Effect) classes {
	if bit := slices.Index(effectOfBit, effect); bit >= 0 {
		return 1 << bit
	}
	return 0
}

func classesOf(effects []domain.Effect) (set classes) {
	for _, effect := range effects {
		set |= classOf(effect)
	}
	return set
}

func (set classes) each(yield func(classes) bool) {
	for set != 0 && yield(set&-set) {
		set &= set - 1
	}
}

func (set classes) effects() (effects []domain.Effect) {
	for bit, effect := range effectOfBit {
		if set&(1<<bit) != 0 {
			effects = append(effects, effect)
		}
	}
	return effects
}
