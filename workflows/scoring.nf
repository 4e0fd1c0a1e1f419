include { CIRCRNA_FEATURES } from '../modules/local/circrna_features'
include { GATHER } from '../modules/local/gather'
include { MULTIQC ; MULTIQC as FIND_MULTIQC } from '../modules/local/multiqc'
include { PLAN } from '../modules/local/plan'
include { PREPARE } from '../modules/local/prepare'
include { PTRNA_FEATURES } from '../modules/local/ptrna_features'
include { REPORT } from '../modules/local/report'
include { SCORE } from '../modules/local/score'
include { refuse ; showNotes ; takeRefusal } from './utils/messages'
include { outdirProblem ; publishOnSuccess } from './utils/outdir'
include { existingFile ; json ; listedFile ; modelFiles ; needsBedtools ; readJson ; referenceFiles ; withFiles } from './utils/tasks'

// Each step is given only the parameters and model files that it reads, so that -resume repeats as little as it can.
workflow SCORING {
    take:
    parameters
    code

    main:
    def input = existingFile('input', parameters.input ?: refuse('give --input a file or a sample sheet: see --help'))
    def run = workflow
    def references = referenceFiles(parameters)
    def models = modelFiles(parameters.models)
    def settings = parameters.subMap('classifiers', 'circ_fpr', 'ptrna_fpr', 'species', 'strand', 'skip_structures')

    def planning = withFiles(parameters.subMap('mode', 'kind', 'format') + settings, [input: input])
    PLAN(planning.request, planning.files, models, code)
    def plan = PLAN.out.plan.map { path -> readJson(path) }

    // Only a task with MULTIQC's own settings can tell whether it will find MultiQC. The work waits for its answer.
    FIND_MULTIQC([], code)
    def cleared = FIND_MULTIQC.out.refusal.toList().filter { refusals -> !refusals }.map { _none -> code }

    def preparation = plan.map { planned ->
        def problem = outdirProblem(parameters.outdir, planned.replaced, planned.claims)
        if (problem) {
            error("rnasift: error: ${problem}")
        }
        publishOnSuccess(run, parameters.outdir, planned.replaced)
        def listed = planned.samples.collect { sample ->
            listedFile(input, sample.file) ?: error("rnasift: error: ${input.name}, sample ${sample.name}: there is no file ${sample.file}: check the path")
        }
        withFiles(parameters.subMap('species', 'strand', 'classifiers', 'shard_cost') + planned.subMap('samples', 'recipe'), references + [sample_files: listed])
    }
    PREPARE(preparation.map { task -> task.request }, preparation.map { task -> task.files }, needsBedtools(references), cleared)
    PLAN.out.refusal.mix(FIND_MULTIQC.out.refusal, PREPARE.out.refusal).subscribe { refusal -> error(takeRefusal(refusal)) }
    def shards = PREPARE.out.shards.flatten().map { shard -> [[id: shard.baseName], shard] }

    def jobs = shards
        .combine(plan)
        .flatMap { meta, shard, planned ->
            planned.families.collect { family, _settings ->
                [meta + [family: family], shard, models.find { path -> path.name == "${family}.features.npz" }]
            }
        }
    CIRCRNA_FEATURES(jobs.filter { job -> job[0].family == 'circrna' }, plan.map { planned -> json(planned.families.circrna) }, code)
    PTRNA_FEATURES(jobs.filter { job -> job[0].family == 'ptrna' }, plan.map { planned -> json(planned.families.ptrna) }, code)
    def tables = CIRCRNA_FEATURES.out.table.mix(PTRNA_FEATURES.out.table) // [meta, table]

    def features = tables
        .combine(plan)
        .map { meta, table, planned -> [groupKey(meta.id, planned.families.size()), table] }
        .groupTuple(sort: { table -> table.name })
        .map { id, group -> [[id: id.toString()], group] }
    SCORE(shards.join(features), json(settings), models, code)

    def scored = SCORE.out.scored.map { _meta, table -> table }.toSortedList { table -> table.name }
    def published = tables
        .filter { _table -> parameters.publish_features }
        .map { _meta, table -> table }
        .toSortedList { table -> table.name }
    def description = PREPARE.out.versions
        .mix(CIRCRNA_FEATURES.out.versions, PTRNA_FEATURES.out.versions)
        .map { path -> readJson(path) }
        .reduce([Nextflow: workflow.nextflow.version.toString()]) { all, more -> all + more }
        .map { versions -> json([parameters: parameters.sort(), versions: versions.sort()]) }
    GATHER(description, PREPARE.out.samples, scored, published, models, code)
    GATHER.out.run.subscribe { path -> showNotes(readJson(path)) }
    REPORT(GATHER.out.run, scored, code)
    MULTIQC(REPORT.out.content, code)
}
