include { COHORT } from '../modules/local/cohort'
include { FEATURES } from '../modules/local/features'
include { GATHER } from '../modules/local/gather'
include { INDEX } from '../modules/local/index'
include { MULTIQC ; MULTIQC as FIND_MULTIQC } from '../modules/local/multiqc'
include { PREPARE } from '../modules/local/prepare'
include { REPORT } from '../modules/local/report'
include { SCORE } from '../modules/local/score'
include { showNotes ; takeRefusal } from './utils/messages'
include { outdirProblem ; publishOnSuccess } from './utils/outdir'
include { inBatches ; missingSample ; preparingTask } from './utils/samples'
include { findFile ; json ; missingFile ; readJson ; stageable ; staged } from './utils/tasks'

// References are indexed once. The rest scatters by batch of samples, and by shard, until the cohort's tables.
workflow SCORING {
    take:
    unchecked_plan
    sheet
    outdir
    code

    main:
    def run = workflow
    def replaced = []
    def plan = unchecked_plan.map { planned ->
        def problem = missingFile([planned.index, planned.score]) ?: missingSample(planned, sheet) ?: outdirProblem(outdir, planned.claims)
        problem ? error("rnasift: error: ${problem}") : publishOnSuccess(run, outdir, replaced)
        planned
    }

    // Only a task with MULTIQC's own settings can tell whether it will find MultiQC. The work waits for its answer.
    FIND_MULTIQC([], plan.map { _planned -> code })
    def cleared = FIND_MULTIQC.out.refusal.toList().filter { refusals -> !refusals }.map { _none -> code }
    def indexing = plan.map { planned -> staged(planned.index) }
    INDEX(indexing.map { task -> task.request }, indexing.map { task -> task.files }, cleared)

    def batches = plan.flatMap { planned -> inBatches(planned.samples, sheet).collect { batch -> preparingTask(planned, batch) } }
    PREPARE(batches.map { task -> [task.meta, task.files] }, batches.map { task -> task.request }, INDEX.out.index, code)
    def shards = PREPARE.out.shards.flatMap { meta, found ->
        def paths = found instanceof List ? found : [found]
        paths.collect { shard -> [meta + [shard: shard.baseName, shards: paths.size()], shard] }
    }

    def jobs = shards.combine(plan).flatMap { meta, shard, planned ->
        planned.features.collect { family, task -> [[meta, shard, family, stageable(findFile(task.feature_file))], json(task.request)] }
    }
    FEATURES(jobs.map { job -> job[0] }, jobs.map { job -> job[1] }, code)
    def features = FEATURES.out.table
        .combine(plan)
        .map { meta, table, planned -> [groupKey(meta, planned.features.size()), table] }
        .groupTuple(sort: { table -> table.name })
        .map { key, tables -> [key.target, tables] }
    def scoring = plan.map { planned -> staged(planned.score) }
    SCORE(shards.join(features), scoring.map { task -> task.request }, scoring.map { task -> task.files }, code)

    // [meta, samples, scored shards, feature tables]
    def scored = SCORE.out.scored
        .join(features)
        .map { meta, table, tables -> [groupKey(meta.subMap('id', 'is_alone'), meta.shards), [table, tables]] }
        .groupTuple(sort: { pair -> pair[0].name })
        .map { key, pairs -> [key.target, pairs.collect { pair -> pair[0] }, pairs.collectMany { pair -> pair[1] }] }
    def finished = PREPARE.out.samples.join(scored).combine(plan)
    GATHER(finished.map { meta, samples, tables, kept, planned -> [meta, samples, tables, planned.publish_features ? kept : []] }, code)
    REPORT(finished.map { batch -> batch.take(3) }, plan.map { planned -> json([about: planned.report]) }, code)

    def parts = batches
        .map { task -> [task.meta, task.position] }
        .join(GATHER.out.cohort)
        .join(REPORT.out.overview)
        .collect(flat: false, sort: { batch -> batch[1] })
        .map { all -> all.transpose().takeRight(2) }
    def about = plan.combine(INDEX.out.versions).map { planned, path ->
        json([about: planned.about + [versions: planned.about.versions + readJson(path) + [Nextflow: run.nextflow.version.toString()]]])
    }
    COHORT(parts, about, code)
    MULTIQC(COHORT.out.content, code)

    // A count matrix's samples are known only once it is read.
    def problems = PREPARE.out.claims.map { path -> outdirProblem(outdir, readJson(path)) ?: '' }.filter { problem -> problem }
    problems.subscribe { problem -> error("rnasift: error: ${problem}") }
    FIND_MULTIQC.out.refusal.mix(INDEX.out.refusal, PREPARE.out.refusal, COHORT.out.refusal).subscribe { refusal -> error(takeRefusal(refusal)) }
    COHORT.out.replaced.subscribe { path -> replaced.addAll(readJson(path)) }
    COHORT.out.run.subscribe { path -> showNotes(readJson(path)) }
}
