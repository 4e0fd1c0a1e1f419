#!/usr/bin/env nextflow

include { PLAN } from './modules/local/plan'
include { SCORING } from './workflows/scoring'
include { TRAINING } from './workflows/training'
include { explainFailure ; helpText ; refuse ; takeRefusal } from './workflows/utils/messages'
include { codeDigest ; planningTask ; readJson } from './workflows/utils/tasks'

workflow {
    // Nextflow's own -stub option leaves a `true` among the arguments.
    def stray = args.find { argument -> argument != 'true' }
    if (params.help.toString() != 'false') {
        println(helpText())
    }
    else if (stray) {
        refuse("unexpected argument '${stray}': give one input file, and list several in a sample sheet")
    }
    else {
        def run = workflow
        def outdir = params.outdir.toString()
        run.onError { explainFailure(run, outdir) }

        // The plan is made in Python, which checks every parameter and says what each task is to be given.
        def code = codeDigest()
        def planning = planningTask(params)
        PLAN(planning.request, planning.files, code)
        PLAN.out.refusal.subscribe { refusal -> error(takeRefusal(refusal)) }
        def plan = PLAN.out.plan.map { path -> readJson(path) }

        if (params.containsKey('mode') && 'train'.equalsIgnoreCase(params.mode.toString())) {
            TRAINING(plan, outdir, code)
        }
        else {
            SCORING(plan, planning.input, outdir, code)
        }
    }
}
