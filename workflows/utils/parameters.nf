// Help and validation, both from nextflow_schema.json.

include { refuse } from './messages'

def schemaGroups() {
    new groovy.json.JsonSlurper().parseText(projectDir.resolve('nextflow_schema.json').text)['$defs']
}

def helpText() {
    def sections = schemaGroups().values().collect { group ->
        def shown = group['properties'].findAll { _name, option -> !option.hidden }
        ([group.title] + shown.collect { name, option -> helpLine(name, option) }).join('\n')
    }
    (['Usage: nextflow run . --input samples.csv --outdir results -profile docker'] + sections).join('\n\n')
}

def helpLine(name, option) {
    def choices = option['enum'] ? " (${option['enum'].join(', ')})" : ''
    def preset = option['default'] ? " [default: ${option['default']}]" : ''
    "  --${name.padRight(21)}${option.description}${choices}${preset}"
}

// Every parameter that has a value, with the schema's type and default.
def checkedParameters(given, positional) {
    def options = schemaGroups().values().collectEntries { group -> group['properties'] }
    // Nextflow's own -stub option leaves a `true` among the arguments.
    def stray = positional.find { argument -> argument != 'true' }
    if (stray) {
        refuse("unexpected argument '${stray}': give one input file, and list several in a sample sheet")
    }
    given.each { name, _value ->
        if (!options.containsKey(name)) {
            def near = options.keySet().closest(name)
            refuse("there is no parameter --${name}: " + (near ? "did you mean --${near[0]}?" : 'see --help'))
        }
    }
    def values = given.findAll { _name, value -> value != null }.collectEntries { name, value -> [name, typed(name, value, options[name])] }
    def mode = values.mode ?: options.mode['default']
    def read = namesFor(mode)
    def unread = values.keySet().find { name -> !(name in read) }
    if (unread) {
        refuse("--${unread} is not a parameter of --mode ${mode}: see --help")
    }
    options.subMap(read).collectEntries { name, option -> [name, option['default']] }.findAll { _name, value -> value != null } + values
}

def namesFor(mode) {
    def groups = ['references', 'pipeline'] + (mode == 'train' ? ['training'] : ['input_output', 'scoring'])
    groups.collectMany { group -> schemaGroups()[group]['properties'].keySet() } + ['outdir', 'classifiers']
}

// Nextflow hands over text, or guesses a type, depending on its version.
def typed(name, value, option) {
    def text = value instanceof List ? value.join(',') : value.toString()
    if (option.type == 'boolean') {
        return chosen(name, text, ['true', 'false']) == 'true'
    }
    if (text in ['', 'true']) {
        refuse("--${name} needs a value: see --help")
    }
    if (option.type == 'number') {
        return bounded(name, text, option.exclusiveMinimum, option.exclusiveMaximum)
    }
    option['enum'] ? chosen(name, text, option['enum']) : text
}

def chosen(name, text, choices) {
    choices.find { choice -> choice.equalsIgnoreCase(text) } ?: refuse("--${name} cannot be '${text}': choose from ${choices.join(', ')}")
}

def bounded(name, text, low, high) {
    def number = text.isBigDecimal() ? text.toBigDecimal() : null
    if (number == null || number <= low || (high != null && number >= high)) {
        refuse("--${name} cannot be '${text}': give a number above ${low}" + (high == null ? '' : " and below ${high}"))
    }
    number
}
