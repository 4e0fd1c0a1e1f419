process CIRCRNA_FEATURES {
    tag "${meta.id}"
    label 'process_single'
    container "${task.ext.registry}/rnasift-circrna:${workflow.manifest.version}"
    conda "${moduleDir}/environment.yml"

    input:
    tuple val(meta), path(shard), path(feature_file)
    stdin
    val code

    output:
    tuple val(meta), path("${meta.id}.circrna.zip"), emit: table
    path 'versions.json', emit: versions

    script:
    """
    extract_features.py --cpus ${task.cpus} --family circrna \\
        --shard ${shard} --feature-file ${feature_file} --out ${meta.id}.circrna.zip
    """

    stub:
    """
    touch ${meta.id}.circrna.zip
    echo '{}' > versions.json
    """
}
